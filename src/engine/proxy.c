/* The kinematic capsules that stand for characters in an engine. */
#include "collide/body.h"
#include "engine/engine.h"

#include <string.h>

/* A proxy lies this far inside its character, in metres. The engine would move anything for it,
 * however heavy, so it must not touch what the character stands on or leans against. */
#define PROXY_INSET 0.02

bool tr_is_proxy(const TreadEngine *engine, TreadBodyId id) {
    const TreadBodyId *ids = engine->proxy_ids.items;
    const size_t place = place_of_id(&engine->proxy_ids, engine->published_count, sizeof *ids, id);
    return place < engine->published_count && ids[place] == id;
}

static Published *find_published(const TreadEngine *engine, TreadBodyId character) {
    Published *published = engine->published.items;
    const size_t place =
        place_of_id(&engine->published, engine->published_count, sizeof *published, character);
    return place < engine->published_count && published[place].character == character
               ? &published[place]
               : NULL;
}

/* An item starts with its id. */
static void insert(Buffer *buffer, size_t count, size_t size, const TreadBodyId *item) {
    const size_t place = place_of_id(buffer, count, size, *item);
    char *at = (char *)buffer->items + place * size;
    memmove(at + size, at, (count - place) * size);
    memcpy(at, item, size);
}

static void erase(Buffer *buffer, size_t count, size_t size, TreadBodyId id) {
    const size_t place = place_of_id(buffer, count, size, id);
    char *at = (char *)buffer->items + place * size;
    memmove(at, at + size, (count - place - 1) * size);
}

static bool place(const TreadEngine *engine, TreadProxy *proxy, const TreadCharacter *character) {
    const TreadProxy before = *proxy;
    proxy->pose = tr_character_body(character).pose;
    proxy->radius = character->radius - PROXY_INSET;
    proxy->height = character->height - 2 * PROXY_INSET;
    const bool is_resized = proxy->radius != before.radius || proxy->height != before.height;
    const bool is_placed = engine->host.place_proxy(engine->host.context, proxy, is_resized);
    *proxy = is_placed ? *proxy : before;
    return is_placed;
}

TreadStatus tread_engine_publish(TreadEngine *engine, const TreadCharacter *character) {
    REQUIRE(engine);
    const size_t count = engine->published_count;
    if (!tr_buffer_reserve(&engine->published, &engine->allocator, count + 1, sizeof(Published)) ||
        !tr_buffer_reserve(&engine->proxy_ids, &engine->allocator, count + 1,
                           sizeof(TreadBodyId))) {
        return no_memory();
    }
    TRY(tread_world_publish(engine->world, character));
    Published *known = find_published(engine, character->id);
    Published fresh = {.character = character->id};
    if (!place(engine, known != NULL ? &known->proxy : &fresh.proxy, character)) {
        if (known == NULL) {
            tread_world_remove(engine->world, character->id);
        }
        return failure(TREAD_LIMIT,
                       "the engine could not make a proxy: it is at its limit of bodies");
    }
    if (known == NULL) {
        insert(&engine->published, count, sizeof fresh, &fresh.character);
        insert(&engine->proxy_ids, count, sizeof(TreadBodyId), &fresh.proxy.id);
        engine->published_count++;
    }
    return success();
}

TreadStatus tread_engine_unpublish(TreadEngine *engine, TreadBodyId id) {
    REQUIRE(engine);
    Published *known = find_published(engine, id);
    if (known == NULL) {
        return failure(TREAD_BAD_BODY_ID,
                       "no character with that id has been published to the engine");
    }
    known->proxy.radius = 0;
    erase(&engine->proxy_ids, engine->published_count, sizeof(TreadBodyId), known->proxy.id);
    engine->host.place_proxy(engine->host.context, &known->proxy, true);
    erase(&engine->published, engine->published_count--, sizeof *known, id);
    tread_world_remove(engine->world, id);
    return success();
}
