/* The private structure of a TreadEngine, which wraps a game's physics engine (the host). */
#ifndef TREAD_ENGINE_ENGINE_H
#define TREAD_ENGINE_ENGINE_H

#include "base/memory.h"

#include <tread/engine.h>

/* A kinematic or dynamic body, with its poses before and after the last physics step. A body with
 * several handles has one of these for each. */
typedef struct MovableBody {
    TreadBodyId id;
    uint64_t handle;
    TreadPose pose, last_pose;
    TreadKind kind;        /* The kind that the host gives, before the game amends it. */
    bool is_turned_volume; /* The body is a volume, and turned between the two poses. */
} MovableBody;

/* A published character's or car's id, and the kinematic body that stands for it in the host. */
typedef struct CharacterProxy {
    TreadBodyId character;
    TreadProxy proxy;
} CharacterProxy;

struct TreadEngine {
    TreadHost host;
    TreadAllocator allocator;
    TreadWorld *world; /* The characters, and the bodies that the host does not hold. */
    TreadDescribe *describe;
    void *describe_context;
    /* MovableBody arrays in order of id. A sync fills the second and swaps the two. */
    Buffer movable, next_movable;
    size_t movable_count;
    bool has_turned_volume; /* True if any volume turned in this tick. */
    double max_distance; /* The farthest that a kinematic body's origin moved in this tick, in m. */
    bool is_step_known;  /* True once the host has reported a step. */
    /* The calls of tread_engine_apply since the last step, and those in a tick. They tell a paused
     * engine from a second sync. */
    size_t applies, applies_per_tick;
    bool is_paused;
    Buffer proxies;   /* A CharacterProxy array, in order of the character's id. */
    Buffer proxy_ids; /* The proxies' own body ids, sorted. */
    size_t proxy_count;
};

/* Returns the index at which an id is, or would be inserted, in a sorted array whose items each
 * start with their id. */
static inline size_t lower_bound_by_id(const Buffer *buffer, size_t count, size_t size,
                                       TreadBodyId id) {
    size_t low = 0;
    while (low < count) {
        const size_t middle = low + (count - low) / 2;
        if (*(const TreadBodyId *)(const void *)((const char *)buffer->items + middle * size) <
            id) {
            low = middle + 1;
        } else {
            count = middle;
        }
    }
    return low;
}

#endif
