#include "engine/movable_bodies.h"
#include "collide/body.h"
#include "engine/character_proxy.h"

#include <stdlib.h>

static const MovableBody *find_movable(const TreadEngine *engine, TreadBodyId id) {
    const MovableBody *movable = engine->movable.items;
    const size_t index =
        lower_bound_by_id(&engine->movable, engine->movable_count, sizeof *movable, id);
    return index < engine->movable_count && movable[index].id == id ? &movable[index] : NULL;
}

void tr_read_body(const TreadEngine *engine, TreadBodyId id, uint64_t handle, TreadBody *body) {
    const MovableBody *movable = find_movable(engine, id);
    *body = tread_default_body();
    body->id = id;
    engine->host.read(engine->host.context, handle, body);
    if (movable != NULL) {
        body->last_pose = movable->last_pose;
        body->has_moved = !pose_equals(body->last_pose, body->pose);
    }
    if (engine->describe != NULL) {
        engine->describe(engine->describe_context, body);
    }
}

typedef struct SyncContext {
    TreadEngine *engine;
    size_t count;
    bool is_out_of_memory, is_sorted, has_turned_volume;
    double max_distance;
} SyncContext;

static bool is_turned_volume(const TreadEngine *engine, TreadBodyId id, const TreadBody *body,
                             TreadPose last) {
    if (body->kind == TREAD_KIND_LOOSE ||
        pose_equals((TreadPose){body->pose.position, last.rotation}, body->pose)) {
        return false;
    }
    TreadBody described = *body;
    described.id = id;
    if (engine->describe != NULL) {
        engine->describe(engine->describe_context, &described);
    }
    return (described.kind & TREAD_VOLUME_KINDS) != 0;
}

static void record_body(void *finder, TreadBodyId id, uint64_t handle) {
    SyncContext *sync = finder;
    TreadEngine *engine = sync->engine;
    sync->is_out_of_memory |= !tr_buffer_reserve(&engine->next_movable, &engine->allocator,
                                                 sync->count + 1, sizeof(MovableBody));
    if (sync->is_out_of_memory || tr_is_proxy(engine, id)) {
        return;
    }
    MovableBody *movable = engine->next_movable.items;
    const MovableBody *before = find_movable(engine, id);
    TreadBody body = tread_default_body();
    engine->host.read(engine->host.context, handle, &body);
    const TreadPose last = before != NULL ? before->pose : body.pose;
    sync->is_sorted &= sync->count == 0 || movable[sync->count - 1].id <= id;
    const bool is_turned = is_turned_volume(engine, id, &body, last);
    sync->has_turned_volume |= is_turned;
    movable[sync->count++] = (MovableBody){id, handle, body.pose, last, is_turned};
    if (body.kind != TREAD_KIND_LOOSE) {
        sync->max_distance =
            max_d(vec_length(vec_sub(body.pose.position, last.position)), sync->max_distance);
    }
}

static int compare_by_id(const void *left, const void *right) {
    const MovableBody *a = left;
    const MovableBody *b = right;
    return a->id != b->id ? (a->id > b->id) - (a->id < b->id)
                          : (a->handle > b->handle) - (a->handle < b->handle);
}

TreadStatus tread_engine_sync(TreadEngine *engine) {
    REQUIRE(engine);
    SyncContext sync = {.engine = engine, .is_sorted = true};
    engine->host.find(engine->host.context, NULL, record_body, &sync);
    if (sync.is_out_of_memory) {
        return no_memory();
    }
    const Buffer recorded = engine->next_movable;
    if (!sync.is_sorted) {
        qsort(recorded.items, sync.count, sizeof(MovableBody), compare_by_id);
    }
    engine->next_movable = engine->movable;
    engine->movable = recorded;
    engine->movable_count = sync.count;
    engine->has_turned_volume = sync.has_turned_volume;
    engine->max_distance = min_d(sync.max_distance, TREAD_MAX_COORDINATE);
    return success();
}

TreadStatus tread_engine_read(const TreadEngine *engine, TreadBodyId id, TreadBody *body) {
    REQUIRE(engine);
    REQUIRE(body);
    const MovableBody *movable = find_movable(engine, id);
    if (movable == NULL) {
        return failure(TREAD_BAD_BODY_ID,
                       "the last tread_engine_sync found no body with that id that can move");
    }
    tr_read_body(engine, id, movable->handle, body);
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
        const MovableBody *movable = find_movable(engine, force->body);
        if (movable != NULL) {
            engine->host.push(engine->host.context, movable->handle, force, forces->dt);
        }
    }
    return success();
}
