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

static TreadStatus proxy_refused(void) {
    return failure(TREAD_LIMIT, "the engine could not make a proxy: it is at its limit of bodies");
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
    CharacterProxy added = {character->id,
                            {.group = engine->host.group, .mask = engine->host.mask}};
    if (!update_proxy(engine, existing != NULL ? &existing->proxy : &added.proxy, character)) {
        if (existing == NULL) {
            tread_world_remove(engine->world, character->id);
        }
        return proxy_refused();
    }
    if (existing == NULL) {
        insert_sorted(&engine->proxies, count, sizeof added, &added.character);
        insert_sorted(&engine->proxy_ids, count, sizeof(TreadBodyId), &added.proxy.id);
        engine->proxy_count++;
    }
    return success();
}

/* Takes a proxy's body out of the host, and its id out of `proxy_ids`. */
static void remove_body(TreadEngine *engine, TreadProxy proxy) {
    proxy.radius = 0;
    erase_sorted(&engine->proxy_ids, engine->proxy_count, sizeof(TreadBodyId), proxy.id);
    engine->host.place_proxy(engine->host.context, &proxy, true);
}

static void forget_character(TreadEngine *engine, TreadBodyId id) {
    erase_sorted(&engine->proxies, engine->proxy_count--, sizeof(CharacterProxy), id);
    tread_world_remove(engine->world, id);
}

TreadStatus tread_engine_unpublish(TreadEngine *engine, TreadBodyId id) {
    REQUIRE(engine);
    const CharacterProxy *existing = find_proxy(engine, id);
    if (existing == NULL) {
        return failure(TREAD_BAD_BODY_ID,
                       "no character with that id has been published to the engine");
    }
    remove_body(engine, existing->proxy);
    forget_character(engine, id);
    return success();
}

/* A physics engine filters a pair of bodies when they first meet, so each proxy is made again. */
TreadStatus tread_engine_set_filter(TreadEngine *engine, uint64_t group, uint64_t mask) {
    REQUIRE(engine);
    TreadStatus status = success();
    engine->host.group = group;
    engine->host.mask = mask;
    for (size_t i = engine->proxy_count; i-- > 0;) {
        CharacterProxy *existing = (CharacterProxy *)engine->proxies.items + i;
        TreadProxy *proxy = &existing->proxy;
        remove_body(engine, *proxy);
        *proxy =
            (TreadProxy){TREAD_NO_BODY, 0, proxy->pose, proxy->radius, proxy->height, group, mask};
        if (engine->host.place_proxy(engine->host.context, proxy, true)) {
            insert_sorted(&engine->proxy_ids, engine->proxy_count - 1, sizeof proxy->id,
                          &proxy->id);
        } else {
            forget_character(engine, existing->character);
            status = proxy_refused();
        }
    }
    return status;
}

TreadBodyId tread_engine_character_of(const TreadEngine *engine, TreadBodyId body) {
    if (engine == NULL || !tr_is_proxy(engine, body)) {
        return TREAD_NO_BODY;
    }
    const CharacterProxy *found = engine->proxies.items;
    while (found->proxy.id != body) {
        found++;
    }
    return found->character;
}
