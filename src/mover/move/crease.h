/* The crease rule: two steep faces that meet in a walkable line, one on each side of it, are
 * ground. A gully is such a crease, and so is a steep bank against a wall. From firm ground, a
 * tread that gave no ground is a step that is too high, so it is no side of a crease. To a capsule
 * in the air or in a wedge, it is one. A pose on a crease is wedged. */
#ifndef TREAD_MOVER_MOVE_CREASE_H
#define TREAD_MOVER_MOVE_CREASE_H

#include "mover/capsule.h"
#include "mover/planes.h"

/* Only this many planes are kept, since the search for a crease tries every pair. */
#define MAX_SURFACES 8

/* The true (not flattened) planes of a substep's latest contacts, as limits on the feet. */
typedef struct Surfaces {
    Plane items[MAX_SURFACES];
    bool is_step[MAX_SURFACES]; /* The surface is a step that was not taken. */
    unsigned count; /* How many have been added. Past MAX_SURFACES, each replaces the oldest. */
} Surfaces;

typedef struct Crease {
    Vec3 feet;   /* A position on the crease. */
    Vec3 normal; /* The normal of the ground that the crease amounts to. */
    Vec3 across; /* A horizontal unit vector at a right angle to the crease. */
} Crease;

static inline void surfaces_add(Surfaces *surfaces, Plane plane, bool is_step) {
    surfaces->is_step[surfaces->count % MAX_SURFACES] = is_step;
    surfaces->items[surfaces->count++ % MAX_SURFACES] = plane;
}

static inline bool may_have_crease(const Surfaces *surfaces) { return surfaces->count > 1; }

/* Finds the highest crease that a capsule going from `from` to `target` would have to follow, and
 * the position on it that is nearest the target as seen from above. */
bool tr_find_crease(const Capsule *capsule, const Surfaces *surfaces, const CapsulePose *from,
                    Vec3 target, Crease *crease);

#endif
