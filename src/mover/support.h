/* Deciding what bears the capsule at the end of a stride. All the rules for slopes, steps, rims
 * and ledges are here. */
#ifndef TREAD_MOVER_SUPPORT_H
#define TREAD_MOVER_SUPPORT_H

#include "mover/nearby.h"

/* Where the capsule is, and what bears it there. */
typedef struct Stance {
    Vec3 feet;
    TreadContact ground; /* not touching, if it is in the air */
    Vec3 face;           /* the normal of the face that the ground contact belongs to */
    bool is_wedged;      /* steep faces bear it together, and the ground is the line between them */
    bool is_clear;       /* finding it has also shown that nothing touches the capsule there */
} Stance;

static inline Stance stance_in_air(Vec3 feet) { return (Stance){.feet = feet}; }

/* The point on the ground that the capsule rests on. */
static inline Vec3 stance_contact(const Capsule *capsule, const Stance *stance) {
    const Vec3 centre = vec(stance->feet.x, stance->feet.y + capsule->radius, stance->feet.z);
    return vec_add_scaled(centre, stance->ground.normal, -(capsule->radius + FLOOR_SKIN));
}

/* The stance over `target` after a stride from `from`. A grounded capsule follows the ground up and
 * down; one in the air is only ever raised. If nothing bears it, it is in the air at `target`. */
void tr_find_stance(Nearby *nearby, const Stance *from, Vec3 target, Stance *found);

#endif
