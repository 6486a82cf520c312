/* A world's characters. All of them move in every tick, so they live in a hashed grid and not in
 * the tree: moving one, and finding its neighbours, cost the same however many there are. */
#ifndef TREAD_WORLD_CROWD_H
#define TREAD_WORLD_CROWD_H

#include "base/vec.h"

#include <tread/scene.h>

typedef struct Place Place;

/* Members are found in two ways, each through a hash table of chains. */
typedef enum Chain { BY_ID, BY_CELL, CHAIN_COUNT } Chain;

/* All zero is empty. The arrays share one allocation, which `members` points to. */
typedef struct Crowd {
    TreadCharacter *members;
    Place *places;                /* one for each member */
    uint32_t *heads[CHAIN_COUNT]; /* the first member of each chain */
    uint32_t count, capacity;     /* the capacity is a power of two */
    Vec3 reach;                   /* the most that any member has extended from its centre */
} Crowd;

bool tr_crowd_has(const Crowd *crowd, TreadBodyId id);
TreadStatus tr_crowd_add(Crowd *crowd, const TreadCharacter *character,
                         const TreadAllocator *allocator);

/* These two return false if no member has the id. */
bool tr_crowd_update(Crowd *crowd, const TreadCharacter *character);
bool tr_crowd_remove(Crowd *crowd, TreadBodyId id);

void tr_crowd_gather(const Crowd *crowd, const TreadBox *box, TreadSink *sink);
void tr_crowd_release(Crowd *crowd, const TreadAllocator *allocator);

#endif
