/* Making an engine, following its bodies from tick to tick, and handing it forces. */
#include "engine/engine.h"
#include "collide/body.h"

#include <stdlib.h>

static TreadStatus make_engine(const TreadHost *host, const TreadAllocator *allocator,
                               TreadEngine **engine) {
    REQUIRE(engine);
    if (host->find == NULL || host->read == NULL || host->give == NULL || host->push == NULL ||
        host->place_proxy == NULL) {
        return failure(TREAD_NULL_ARGUMENT, "one of the host's functions is NULL");
    }
    TreadEngine model = {.host = *host};
    TRY(tr_choose_allocator(allocator, &model.allocator));
    TRY(tread_world_create(allocator, &model.world));
    TreadEngine *made = tr_allocate(&model.allocator, 1, sizeof *made);
    if (made == NULL) {
        tread_world_destroy(model.world);
        return no_memory();
    }
    *made = model;
    *engine = made;
    return success();
}

TreadStatus tread_engine_create(const TreadHost *host, const TreadAllocator *allocator,
                                TreadEngine **engine) {
    REQUIRE(host);
    const TreadStatus status = make_engine(host, allocator, engine);
    if (status.code != TREAD_OK && host->release != NULL) {
        host->release(host->context);
    }
    return status;
}

void tread_engine_destroy(TreadEngine *engine) {
    if (engine == NULL) {
        return;
    }
    const TreadAllocator allocator = engine->allocator;
    while (engine->published_count > 0) {
        tread_engine_unpublish(
            engine, ((Published *)engine->published.items)[engine->published_count - 1].character);
    }
    if (engine->host.release != NULL) {
        engine->host.release(engine->host.context);
    }
    tread_world_destroy(engine->world);
    tr_buffer_release(&engine->tracked, &allocator);
    tr_buffer_release(&engine->spare, &allocator);
    tr_buffer_release(&engine->published, &allocator);
    tr_buffer_release(&engine->proxy_ids, &allocator);
    tr_release(&allocator, engine, 1, sizeof *engine);
}

TreadWorld *tread_engine_world(TreadEngine *engine) {
    return engine != NULL ? engine->world : NULL;
}

void tread_engine_describe(TreadEngine *engine, TreadDescribe *describe, void *context) {
    if (engine != NULL) {
        engine->describe = describe;
        engine->describe_context = context;
    }
}

const Tracked *tr_find_tracked(const TreadEngine *engine, TreadBodyId id) {
    const Tracked *tracked = engine->tracked.items;
    const size_t place = place_of_id(&engine->tracked, engine->tracked_count, sizeof *tracked, id);
    return place < engine->tracked_count && tracked[place].id == id ? &tracked[place] : NULL;
}

void tr_read_body(const TreadEngine *engine, TreadBodyId id, uint64_t handle, TreadBody *body) {
    const Tracked *tracked = tr_find_tracked(engine, id);
    *body = tread_default_body();
    body->id = id;
    engine->host.read(engine->host.context, handle, body);
    if (tracked != NULL) {
        body->last_pose = tracked->last_pose;
        body->has_moved = !pose_equals(body->last_pose, body->pose);
    }
    if (engine->describe != NULL) {
        engine->describe(engine->describe_context, body);
    }
}

typedef struct Sync {
    TreadEngine *engine;
    size_t count;
    bool is_short, is_in_order, has_moved;
    double farthest;
} Sync;

static void track(void *finder, TreadBodyId id, uint64_t handle) {
    Sync *sync = finder;
    TreadEngine *engine = sync->engine;
    sync->is_short |=
        !tr_buffer_reserve(&engine->spare, &engine->allocator, sync->count + 1, sizeof(Tracked));
    if (sync->is_short || tr_is_proxy(engine, id)) {
        return;
    }
    Tracked *tracked = engine->spare.items;
    const Tracked *before = tr_find_tracked(engine, id);
    TreadBody body = tread_default_body();
    engine->host.read(engine->host.context, handle, &body);
    const TreadPose last = before != NULL ? before->pose : body.pose;
    sync->is_in_order &= sync->count == 0 || tracked[sync->count - 1].id <= id;
    sync->has_moved |= !pose_equals(last, body.pose);
    tracked[sync->count++] = (Tracked){id, handle, body.pose, last};
    if (body.kind != TREAD_KIND_LOOSE) {
        sync->farthest =
            max_d(vec_length(vec_sub(body.pose.position, last.position)), sync->farthest);
    }
}

static int by_id(const void *left, const void *right) {
    const Tracked *a = left;
    const Tracked *b = right;
    return a->id != b->id ? (a->id > b->id) - (a->id < b->id)
                          : (a->handle > b->handle) - (a->handle < b->handle);
}

TreadStatus tread_engine_sync(TreadEngine *engine) {
    REQUIRE(engine);
    Sync sync = {.engine = engine, .is_in_order = true};
    engine->host.find(engine->host.context, NULL, track, &sync);
    if (sync.is_short) {
        return no_memory();
    }
    const Buffer fresh = engine->spare;
    if (!sync.is_in_order) {
        qsort(fresh.items, sync.count, sizeof(Tracked), by_id);
    }
    engine->spare = engine->tracked;
    engine->tracked = fresh;
    engine->tracked_count = sync.count;
    engine->has_moved = sync.has_moved;
    engine->farthest = min_d(sync.farthest, TREAD_MAX_COORDINATE);
    return success();
}

TreadStatus tread_engine_read(const TreadEngine *engine, TreadBodyId id, TreadBody *body) {
    REQUIRE(engine);
    REQUIRE(body);
    const Tracked *tracked = tr_find_tracked(engine, id);
    if (tracked == NULL) {
        return failure(TREAD_BAD_BODY_ID,
                       "the last tread_engine_sync found no body with that id that can move");
    }
    tr_read_body(engine, id, tracked->handle, body);
    return success();
}

TreadStatus tread_engine_apply(TreadEngine *engine, const TreadForces *forces) {
    REQUIRE(engine);
    REQUIRE(forces);
    if (forces->count > TREAD_MAX_FORCES || !within(forces->dt, 0, 1)) {
        return bad_value(
            "the forces' count must be at most TREAD_MAX_FORCES, and their dt from 0 to 1 s");
    }
    const TreadForce *end = forces->items + forces->count;
    for (const TreadForce *force = forces->items; force < end; force++) {
        if (!(vec_length(force->force) + vec_length(force->torque) <= FLT_MAX)) {
            return bad_value("a force and a torque must be finite");
        }
    }
    for (const TreadForce *force = forces->items; force < end; force++) {
        const Tracked *tracked = tr_find_tracked(engine, force->body);
        if (tracked != NULL) {
            engine->host.push(engine->host.context, tracked->handle, force, forces->dt);
        }
    }
    return success();
}
