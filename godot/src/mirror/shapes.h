/* Tread's copies of the shapes in Godot's physics server. Bodies share them. */
#ifndef TREAD_GODOT_SHAPES_H
#define TREAD_GODOT_SHAPES_H

#include "binding/containers.h"
#include "binding/convert.h"
#include "binding/godot.h"

#include <tread/world.h>

/* A shape's geometry never changes. When Godot's does, the shape becomes stale, and each body that
 * uses it takes a new one. */
typedef struct Shape {
    Rid rid;
    uint32_t users;
    bool is_stale;

    /* A shape that blocks nothing, such as a separation ray, has no points and no mesh. */
    TreadConvex convex;
    TreadMesh *mesh;
    float *points;    /* The array that `convex` borrows, if it is a hull. */
    TreadPose place;  /* The pose of Tread's shape in Godot's. */
    TreadBox bounds;  /* In the axes of Godot's shape. */
    TreadVec3 sample; /* A point at which a small sphere would touch Godot's shape. */

    ObjectId resource; /* The Shape3D that reports changes, or 0 if the data must be polled. */
    Callable listener;
    uint64_t data_hash, poll_ticks, polled_tick;
} Shape;

/* Returns the shape for a RID, with one more user. `shapes` maps RIDs to shapes, `resource` is the
 * shape's Shape3D or NULL, and errors are logged against `owner`. */
Shape *shape_acquire(Map *shapes, Rid rid, Object *resource, Object *owner, uint64_t tick);
void shape_release(Map *shapes, Shape *shape);

/* Returns whether Godot's shape has changed. The RID must still be valid. */
bool shape_has_changed(Shape *shape, uint64_t tick);

/* Returns a shape as a part of a compound collider. `baked` receives any array that the part
 * borrows, which the caller must free. */
TreadShape shape_placed(const Shape *shape, const Affine *transform, float **baked);

static inline bool shape_is_solid(const Shape *shape) {
    return shape->mesh != NULL || shape->convex.point_count > 0;
}

#endif
