#include "engine/character_proxy.h"
#include "collide/body.h"
#include "world/world.h"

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

/* Gives a proxy the pose and the size of `wanted`. */
static bool update_proxy(const TreadEngine *engine, TreadProxy *proxy, const TreadProxy *wanted) {
    const TreadProxy before = *proxy;
    proxy->pose = wanted->pose;
    proxy->radius = wanted->radius;
    proxy->height = wanted->height;
    proxy->size = wanted->size;
    const bool is_resized = proxy->radius != before.radius || proxy->height != before.height;
    const bool is_placed = engine->host.place_proxy(engine->host.context, proxy, is_resized);
    *proxy = is_placed ? *proxy : before;
    return is_placed;
}

static TreadStatus proxy_refused(void) {
    return failure(TREAD_LIMIT, "the engine could not make a proxy: it is at its limit of bodies");
}

static TreadStatus reserve_proxy(TreadEngine *engine) {
    const size_t count = engine->proxy_count;
    if (!tr_buffer_reserve(&engine->proxies, &engine->allocator, count + 1,
                           sizeof(CharacterProxy)) ||
        !tr_buffer_reserve(&engine->proxy_ids, &engine->allocator, count + 1,
                           sizeof(TreadBodyId))) {
        return no_memory();
    }
    return success();
}

/* Makes or moves the proxy of a character or a car that is in the engine's world. */
static TreadStatus keep_proxy(TreadEngine *engine, TreadBodyId id, const TreadProxy *wanted) {
    const size_t count = engine->proxy_count;
    CharacterProxy *existing = find_proxy(engine, id);
    CharacterProxy added = {id, {.group = engine->host.group, .mask = engine->host.mask}};
    if (!update_proxy(engine, existing != NULL ? &existing->proxy : &added.proxy, wanted)) {
        if (existing == NULL) {
            tread_world_remove(engine->world, id);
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

TreadStatus tread_engine_publish(TreadEngine *engine, const TreadCharacter *character) {
    REQUIRE(engine);
    TRY(reserve_proxy(engine));
    TRY(tread_world_publish(engine->world, character));
    return keep_proxy(engine, character->id,
                      &(TreadProxy){.pose = tr_character_body(character).pose,
                                    .radius = character->radius - PROXY_INSET,
                                    .height = character->height - 2 * PROXY_INSET});
}

/* Takes a proxy's body out of the host, and its id out of `proxy_ids`. */
static void remove_body(TreadEngine *engine, TreadProxy proxy) {
    proxy.radius = 0;
    erase_sorted(&engine->proxy_ids, engine->proxy_count, sizeof(TreadBodyId), proxy.id);
    engine->host.place_proxy(engine->host.context, &proxy, true);
}

/* Returns the proxy of a car, whose shape is a box. */
static TreadProxy car_proxy(const TreadBody *body, const TreadConvex *box) {
    const Vec3 outer = box->scale;
    const Vec3 size = vec_max(vec_sub(outer, vec_all(2 * PROXY_INSET)), vec_scale(outer, 0.5));
    return (TreadProxy){.pose = body->pose,
                        .radius = min_d(min_d(size.x, size.y), size.z) / 2,
                        .height = size.y,
                        .size = size};
}

/* A car whose size has changed gets a new proxy, so that no adapter has to resize a box. */
TreadStatus tread_engine_publish_car(TreadEngine *engine, const TreadBody *body,
                                     const TreadConvex *shape) {
    REQUIRE(engine);
    REQUIRE(body);
    REQUIRE(shape);
    const TreadProxy wanted = car_proxy(body, shape);
    if (body->kind != TREAD_KIND_CAR || body->id == TREAD_NO_BODY || !pose_is_valid(body->pose) ||
        shape->points != tread_box(vec_all(1)).points || !vec_is_valid(wanted.size) ||
        !(wanted.radius > 0)) {
        return bad_value(
            "the body and the shape must come from tread_car_body and tread_car_shape, "
            "for a car that was spawned with an id");
    }
    TRY(reserve_proxy(engine));
    const CharacterProxy *existing = find_proxy(engine, body->id);
    const bool is_car = existing != NULL && !vec_is_zero(existing->proxy.size);
    if (is_car && vec_is_zero(vec_sub(existing->proxy.size, wanted.size))) {
        TRY(tread_world_set(engine->world, body));
    } else if (is_car) {
        TRY(tr_world_resize(engine->world, body, shape));
        remove_body(engine, existing->proxy);
        erase_sorted(&engine->proxies, engine->proxy_count--, sizeof(CharacterProxy), body->id);
    } else {
        TRY(tread_world_add_convex(engine->world, body, shape, NULL));
    }
    return keep_proxy(engine, body->id, &wanted);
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
                       "no character or car with that id has been published to the engine");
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
        proxy->id = TREAD_NO_BODY;
        proxy->handle = 0;
        proxy->group = group;
        proxy->mask = mask;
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
