#include "engine/character_proxy.h"
#include "collide/body.h"

#include <string.h>

/* A proxy lies this far inside its character, in m. A kinematic body pushes anything, however
 * heavy, so the proxy must not touch what the character stands on or leans against. */
#define PROXY_INSET 0.02

bool tr_is_proxy(const TreadEngine *engine, TreadBodyId id) {
    const TreadBodyId *ids = engine->proxy_ids.items;
    const size_t index =
        lower_bound_by_id(&engine->proxy_ids, engine->proxy_count, sizeof *ids, id);
    return index < engine->proxy_count && ids[index] == id;
}

static CharacterProxy *find_proxy(const TreadEngine *engine, TreadBodyId character) {
    CharacterProxy *proxies = engine->proxies.items;
    const size_t index =
        lower_bound_by_id(&engine->proxies, engine->proxy_count, sizeof *proxies, character);
    return index < engine->proxy_count && proxies[index].character == character ? &proxies[index]
                                                                                : NULL;
}

/* `item` points to the id that is the item's first member. */
static void insert_sorted(Buffer *buffer, size_t count, size_t size, const TreadBodyId *item) {
    const size_t index = lower_bound_by_id(buffer, count, size, *item);
    char *at = (char *)buffer->items + index * size;
    memmove(at + size, at, (count - index) * size);
    memcpy(at, item, size);
}

static void erase_sorted(Buffer *buffer, size_t count, size_t size, TreadBodyId id) {
    const size_t index = lower_bound_by_id(buffer, count, size, id);
    char *at = (char *)buffer->items + index * size;
    memmove(at, at + size, (count - index - 1) * size);
}

static bool update_proxy(const TreadEngine *engine, TreadProxy *proxy,
                         const TreadCharacter *character) {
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
    const size_t count = engine->proxy_count;
    if (!tr_buffer_reserve(&engine->proxies, &engine->allocator, count + 1,
                           sizeof(CharacterProxy)) ||
        !tr_buffer_reserve(&engine->proxy_ids, &engine->allocator, count + 1,
                           sizeof(TreadBodyId))) {
        return no_memory();
    }
    TRY(tread_world_publish(engine->world, character));
    CharacterProxy *existing = find_proxy(engine, character->id);
    CharacterProxy added = {.character = character->id};
    if (!update_proxy(engine, existing != NULL ? &existing->proxy : &added.proxy, character)) {
        if (existing == NULL) {
            tread_world_remove(engine->world, character->id);
        }
        return failure(TREAD_LIMIT,
                       "the engine could not make a proxy: it is at its limit of bodies");
    }
    if (existing == NULL) {
        insert_sorted(&engine->proxies, count, sizeof added, &added.character);
        insert_sorted(&engine->proxy_ids, count, sizeof(TreadBodyId), &added.proxy.id);
        engine->proxy_count++;
    }
    return success();
}

TreadStatus tread_engine_unpublish(TreadEngine *engine, TreadBodyId id) {
    REQUIRE(engine);
    CharacterProxy *existing = find_proxy(engine, id);
    if (existing == NULL) {
        return failure(TREAD_BAD_BODY_ID,
                       "no character with that id has been published to the engine");
    }
    existing->proxy.radius = 0;
    erase_sorted(&engine->proxy_ids, engine->proxy_count, sizeof(TreadBodyId), existing->proxy.id);
    engine->host.place_proxy(engine->host.context, &existing->proxy, true);
    erase_sorted(&engine->proxies, engine->proxy_count--, sizeof *existing, id);
    tread_world_remove(engine->world, id);
    return success();
}
