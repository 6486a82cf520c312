/* The heads of the characters below a capsule, which its base may fall on. A head is the upper
 * hemisphere of a character's capsule. Vectors are local. */
#ifndef TREAD_MOVER_CHARACTERS_HEADS_H
#define TREAD_MOVER_CHARACTERS_HEADS_H

#include "base/vec.h"

#include <tread/scene.h>

/* Only this many of the nearest heads are kept. A base can touch no more than a few at once. */
#define MAX_HEADS 12

typedef struct Head {
    TreadBodyId id;
    Vec3 offset;     /* From the head's centre to the base's centre, at the start of the move. */
    Vec3 away;       /* The horizontal direction off the head, for a base that is right above it. */
    double radius;   /* The sum of the two capsules' radii, in m. */
    double softness; /* How deeply the two capsules may overlap, in m. */
} Head;

typedef struct Heads {
    Head items[MAX_HEADS];
    unsigned count;
} Heads;

/* Adds a head. A full list drops its farthest head, which may be the new head. */
void tr_add_head(Heads *heads, Head head);

bool tr_has_head(const Heads *heads, TreadBodyId id);

/* Returns how far the base can fall from `feet` before it touches a head that it is over. */
double tr_room_above(const Head *head, Vec3 feet);

/* Returns the first head that the base meets in a fall of `fall` metres from `feet`, and shortens
 * `fall` to end there. Returns NULL if the fall is free. */
const Head *tr_find_head(const Heads *heads, Vec3 feet, double *fall);

/* Returns the horizontal displacement from `feet`, no longer than `max_slide`, that lets the base
 * make as much as possible of a fall of `fall` metres. */
Vec3 tr_slide_round_heads(const Heads *heads, Vec3 feet, double fall, double max_slide);

#endif
