/* Asks Godot's physics which bodies lie in a box. */
#ifndef TREAD_GODOT_FINDER_H
#define TREAD_GODOT_FINDER_H

#include "binding/convert.h"
#include "binding/godot.h"

/* Godot's Jolt gives a hit for each triangle, so it is cheaper to ask again than to ask for many.
 */
#define MAX_FOUND 24

typedef struct Finder {
    Rid space;
    Rid box, sphere;
    Object *box_query, *sphere_query; /* Each is a PhysicsShapeQueryParameters3D. */
    Vector3 half_size;                /* The present size of `box`. */
} Finder;

typedef struct Found {
    size_t count; /* There may be more bodies if this is MAX_FOUND. A body may be listed twice. */
    Rid bodies[MAX_FOUND];
} Found;

void finder_init(Finder *finder, Rid space);
void finder_free(Finder *finder);

/* Replaces the array of RIDs that finder_find leaves out. */
void finder_exclude(Finder *finder, Array bodies);

/* Finds the bodies in a box, which it first rounds up in size. */
void finder_find(Finder *finder, TreadBox *box, Found *found);

/* Returns false if a body's shape is surely absent from a point that it should touch. */
bool finder_may_touch(Finder *finder, Rid body, int64_t shape_index, TreadVec3 point);

#endif
