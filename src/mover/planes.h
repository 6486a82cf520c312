/* The plane solver. It finds exactly the point nearest a target that a set of planes allows. */
#ifndef TREAD_MOVER_PLANES_H
#define TREAD_MOVER_PLANES_H

#include "base/vec.h"

/* A plane allows the points where dot(normal, point) >= offset. */
typedef struct Plane {
    Vec3 normal; /* A unit vector toward the allowed side. */
    double offset;
} Plane;

/* A dense mesh can offer more planes than this. The deepest are kept, and the overlap test of the
 * solved pose finds any others that matter. */
#define MAX_PLANES 24

typedef struct Planes {
    Plane items[MAX_PLANES];
    unsigned count;
} Planes;

/* The planes that a solution lies on. There are at most three. */
typedef struct ActivePlanes {
    Vec3 normals[2]; /* The normals of the first two planes. */
    unsigned count;
} ActivePlanes;

/* Adds a plane. The list is sorted by depth, which is how far `target` is behind a plane, deepest
 * first. */
void tr_planes_add(Planes *planes, Plane plane, Vec3 target);

static inline void planes_copy(Planes *to, const Planes *from) {
    for (to->count = 0; to->count < from->count; to->count++) {
        to->items[to->count] = from->items[to->count];
    }
}

/* Finds the allowed point nearest `target`. Returns false, and writes nothing, if the planes allow
 * no point. */
bool tr_planes_solve(const Planes *planes, Vec3 target, Vec3 *solution, ActivePlanes *active);

/* The active planes of a horizontal move. They are vertical, so there are at most two. */
typedef struct Walls {
    Vec3 normals[2]; /* An unused normal is zero. The second is used only if the first is. */
} Walls;

/* At least one plane must be active. */
static inline Walls walls_of(const ActivePlanes *active) {
    return (Walls){{active->normals[0], active->count > 1 ? active->normals[1] : vec_all(0)}};
}

static inline bool has_walls(const Walls *walls) {
    return walls->normals[0].x != 0 || walls->normals[0].z != 0;
}

/* Returns the horizontal vector nearest to `vector` that runs into neither wall. The result is
 * never longer. */
Vec3 tr_slide_along(const Walls *walls, Vec3 vector);

#endif
