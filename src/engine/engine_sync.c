/* Recording the poses of a host's kinematic and dynamic bodies from tick to tick. */
#include "collide/body.h"
#include "engine/character_proxy.h"
#include "engine/movable_bodies.h"

#include <stdlib.h>

typedef struct Recording {
    TreadEngine *engine;
    size_t count;
    bool is_out_of_memory, is_sorted;
} Recording;

/* A body's solid shapes come before its sensors, so that its first record stands for the body. */
static int compare_records(const void *left, const void *right) {
    const MovableBody *a = left;
    const MovableBody *b = right;
    if (a->id != b->id) {
        return a->id < b->id ? -1 : 1;
    }
    const int by_kind =
        ((a->kind & TREAD_VOLUME_KINDS) != 0) - ((b->kind & TREAD_VOLUME_KINDS) != 0);
    return by_kind != 0 ? by_kind : (a->handle > b->handle) - (a->handle < b->handle);
}

static void record_body(void *finder, TreadBodyId id, uint64_t handle) {
    Recording *recording = finder;
    TreadEngine *engine = recording->engine;
    recording->is_out_of_memory |= !tr_buffer_reserve(&engine->next_movable, &engine->allocator,
                                                      recording->count + 1, sizeof(MovableBody));
    if (recording->is_out_of_memory || tr_is_proxy(engine, id)) {
        return;
    }
    TreadBody body = tread_default_body();
    engine->host.read(engine->host.context, handle, &body);
    MovableBody *record = (MovableBody *)engine->next_movable.items + recording->count;
    *record = (MovableBody){id, handle, body.pose, body.pose, body.kind, false};
    recording->is_sorted &= recording->count++ == 0 || compare_records(record - 1, record) <= 0;
}

/* Returns whether bodies have come or gone since the last sync, while none has moved. */
static bool has_only_membership_changed(const TreadEngine *engine, size_t count) {
    const MovableBody *records = engine->next_movable.items;
    bool has_changed = count != engine->movable_count;
    for (size_t i = 0; i < count; i++) {
        const MovableBody *before = tr_find_movable(engine, records[i].id);
        if (before != NULL && !pose_equals(before->pose, records[i].pose)) {
            return false;
        }
        has_changed |= before == NULL;
    }
    return has_changed;
}

/* Returns whether a sync starts a new tick, which ends the moves of the last one. If controllers
 * have done more than a tick's work with no step, the game has paused its physics engine, and a
 * move that was kept would carry a rider for ever. */
static bool starts_tick(TreadEngine *engine, bool has_stepped, size_t count) {
    if (has_stepped) {
        engine->applies_per_tick = engine->is_paused ? engine->applies_per_tick : engine->applies;
        engine->applies = 0;
        engine->is_paused = false;
        engine->is_step_known = true;
        return true;
    }
    engine->is_paused = !engine->is_step_known || engine->applies > engine->applies_per_tick;
    return engine->is_paused && !has_only_membership_changed(engine, count);
}

/* In a sync that starts no tick, a body that is where it was keeps the move that it has. */
static void find_last_poses(const TreadEngine *engine, size_t count, bool is_new_tick) {
    MovableBody *records = engine->next_movable.items;
    for (size_t i = 0; i < count; i++) {
        const MovableBody *before = tr_find_movable(engine, records[i].id);
        if (before != NULL) {
            records[i].last_pose = !is_new_tick && pose_equals(before->pose, records[i].pose)
                                       ? before->last_pose
                                       : before->pose;
        }
    }
}

static bool is_turned_volume(const TreadEngine *engine, const MovableBody *record) {
    if (pose_equals((TreadPose){record->pose.position, record->last_pose.rotation}, record->pose)) {
        return false;
    }
    TreadBody body;
    tr_read_body(engine, record->id, record->handle, &body);
    return (body.kind & TREAD_VOLUME_KINDS) != 0;
}

/* Finds how far beyond its box a gather must look for the kinematic bodies that passed through. */
static void measure_moves(TreadEngine *engine) {
    MovableBody *records = engine->movable.items;
    engine->has_turned_volume = false;
    engine->max_distance = 0;
    for (size_t i = 0; i < engine->movable_count; i++) {
        MovableBody *record = &records[i];
        if (record->kind != TREAD_KIND_LOOSE) {
            const Vec3 move = vec_sub(record->pose.position, record->last_pose.position);
            record->is_turned_volume = is_turned_volume(engine, record);
            engine->has_turned_volume |= record->is_turned_volume;
            engine->max_distance = max_d(vec_length(move), engine->max_distance);
        }
    }
    engine->max_distance = min_d(engine->max_distance, TREAD_MAX_COORDINATE);
}

TreadStatus tread_engine_sync(TreadEngine *engine) {
    REQUIRE(engine);
    const TreadHost *host = &engine->host;
    const bool has_stepped = host->has_stepped != NULL && host->has_stepped(host->context);
    Recording recording = {.engine = engine, .is_sorted = true};
    host->find(host->context, NULL, record_body, &recording);
    if (recording.is_out_of_memory) {
        return no_memory();
    }
    const Buffer recorded = engine->next_movable;
    if (!recording.is_sorted) {
        qsort(recorded.items, recording.count, sizeof(MovableBody), compare_records);
    }
    find_last_poses(engine, recording.count, starts_tick(engine, has_stepped, recording.count));
    engine->next_movable = engine->movable;
    engine->movable = recorded;
    engine->movable_count = recording.count;
    measure_moves(engine);
    return success();
}
