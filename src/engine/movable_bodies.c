#include "engine/movable_bodies.h"
#include "collide/body.h"

MovableBody *tr_find_movable(const TreadEngine *engine, TreadBodyId id) {
    MovableBody *movable = engine->movable.items;
    const size_t index =
        lower_bound_by_id(&engine->movable, engine->movable_count, sizeof *movable, id);
    return index < engine->movable_count && movable[index].id == id ? &movable[index] : NULL;
}

void tr_read_body(const TreadEngine *engine, TreadBodyId id, uint64_t handle, TreadBody *body) {
    const MovableBody *movable = tr_find_movable(engine, id);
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

static TreadStatus unknown_movable(void) {
    return failure(TREAD_BAD_BODY_ID,
                   "the last tread_engine_sync found no body with that id that can move");
}

TreadStatus tread_engine_teleported(TreadEngine *engine, TreadBodyId id) {
    REQUIRE(engine);
    MovableBody *movable = tr_find_movable(engine, id);
    if (movable == NULL) {
        return unknown_movable();
    }
    TreadBody body = tread_default_body();
    engine->host.read(engine->host.context, movable->handle, &body);
    const MovableBody *end = (MovableBody *)engine->movable.items + engine->movable_count;
    for (; movable < end && movable->id == id; movable++) {
        movable->pose = movable->last_pose = body.pose;
    }
    return success();
}

TreadStatus tread_engine_read(const TreadEngine *engine, TreadBodyId id, TreadBody *body) {
    REQUIRE(engine);
    REQUIRE(body);
    const MovableBody *movable = tr_find_movable(engine, id);
    if (movable == NULL) {
        return unknown_movable();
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
    engine->applies++;
    for (const TreadForce *force = forces->items; force < end; force++) {
        const MovableBody *movable = tr_find_movable(engine, force->body);
        if (movable != NULL) {
            engine->host.push(engine->host.context, movable->handle, force, forces->dt);
        }
    }
    return success();
}
