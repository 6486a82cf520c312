/* Fits Tread's upright capsule to a body's CollisionShape3D. */
#ifndef TREAD_GODOT_CAPSULE_H
#define TREAD_GODOT_CAPSULE_H

#include "binding/convert.h"
#include "binding/godot.h"

typedef struct Capsule {
    double radius, height;
    TreadVec3 offset;     /* From the node's origin to the feet, in world space. */
    uint32_t shape_count; /* The number of enabled shapes that have a size. */
    bool is_exact;        /* Whether the shape is an upright capsule or a sphere. */
    bool is_flat;         /* Whether the shape has a flat base. */
} Capsule;

/* Fits the first enabled capsule of a body that has this transform, or else its first other enabled
 * shape. With no shape, the result is a capsule of a person's size. */
Capsule fit_capsule(Object *body, const Transform3D *transform, TreadVec3 up);

#endif
