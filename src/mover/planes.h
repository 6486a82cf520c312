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
typedef struct ActivePlanes {
    Vec3 normals[2]; /* of the first two */
    unsigned count;
} ActivePlanes;

/* Adds a plane, keeping those that `target` is farthest behind first. */
void tr_planes_add(Planes *planes, Plane plane, Vec3 target);

static inline void tr_planes_copy(Planes *to, const Planes *from) {
    for (to->count = 0; to->count < from->count; to->count++) {
        to->items[to->count] = from->items[to->count];
    }
}

/* Finds the allowed point nearest `target`. False if the planes allow none. */
bool tr_planes_solve(const Planes *planes, Vec3 target, Vec3 *solution, ActivePlanes *held);

/* The planes that can hold a level move: they are upright, so there are two at the most. */
typedef struct Walls {
    Vec3 normals[2]; /* zero if unused, and the first is used first */
} Walls;

static inline Walls walls_of(const ActivePlanes *held) {
    return (Walls){{held->normals[0], held->count > 1 ? held->normals[1] : vec_all(0)}};
}

static inline bool has_walls(const Walls *walls) {
    return walls->normals[0].x != 0 || walls->normals[0].z != 0;
}

/* The nearest level vector that runs into neither wall. It is never longer. */
Vec3 tr_slide(const Walls *walls, Vec3 level);

#endif
