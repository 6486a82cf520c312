/* The inside of an engine. */
#ifndef TREAD_ENGINE_ENGINE_H
#define TREAD_ENGINE_ENGINE_H

#include "base/memory.h"

#include <tread/engine.h>

/* A body that can move, as the last two syncs found it. */
typedef struct Tracked {
    TreadBodyId id;
    uint64_t handle;
    TreadPose pose, last_pose;
} Tracked;

typedef struct Published {
    TreadBodyId character;
    TreadProxy proxy;
} Published;

struct TreadEngine {
    TreadHost host;
    TreadAllocator allocator;
    TreadWorld *world;
    TreadDescribe *describe;
    void *describe_context;
    Buffer tracked, spare; /* in order of id; a sync fills the second and swaps them */
    size_t tracked_count;
    bool has_moved;
    double farthest;  /* m that any kinematic body has gone in this tick, turning aside */
    Buffer published; /* in order of the character's id */
    Buffer proxy_ids; /* in order */
    size_t published_count;
};

/* Where an item whose first member is this id is, or would go, among some that are in order. */
static inline size_t place_of_id(const Buffer *buffer, size_t count, size_t size, TreadBodyId id) {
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

const Tracked *tr_find_tracked(const TreadEngine *engine, TreadBodyId id);
bool tr_is_proxy(const TreadEngine *engine, TreadBodyId id);

/* With its last pose, and as the game describes it. */
void tr_read_body(const TreadEngine *engine, TreadBodyId id, uint64_t handle, TreadBody *body);

#endif
