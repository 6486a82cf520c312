/* The nearest point that satisfies a set of planes, found exactly. */
#ifndef TREAD_MOVER_PLANES_H
#define TREAD_MOVER_PLANES_H

#include "base/vec.h"

/* Allows the points where dot(normal, point) >= offset. */
typedef struct Plane {
    Vec3 normal; /* length 1 */
    double offset;
} Plane;

/* Dense meshes offer more. The deepest are kept, and checking the pose afterwards finds the rest.
 */
#define MAX_PLANES 24

typedef struct Planes {
    Plane items[MAX_PLANES];
    unsigned count;
} Planes;

/* The planes that decided a solution. */
typedef struct Held {
    Vec3 normals[3];
    unsigned count;
} Held;

/* Adds a plane, keeping those that `target` is farthest behind first. */
void tr_planes_add(Planes *planes, Plane plane, Vec3 target);

static inline void tr_planes_copy(Planes *to, const Planes *from) {
    for (to->count = 0; to->count < from->count; to->count++) {
        to->items[to->count] = from->items[to->count];
    }
}

/* Finds the allowed point nearest `target`. False if the planes allow none. */
bool tr_planes_solve(const Planes *planes, Vec3 target, Vec3 *solution, Held *held);

/* The nearest vector that runs into none of the held planes. It is never longer. */
Vec3 tr_planes_clip(const Held *held, Vec3 vector);

#endif
