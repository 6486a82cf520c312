#include "nodes/capsule.h"

/* A capsule is upright if its axis has at least this cosine with up. */
#define UPRIGHT_COSINE 0.999

/* A shape in its own axes: a box about `centre`, rounded by `rounding`. */
typedef struct Extent {
    TreadVec3 centre, half;
    double rounding;
} Extent;

static Extent hull_extent(Object *shape) {
    PackedVector3Array points = ConvexPolygonShape3D_get_points(shape);
    TreadBox box = empty_box();
    const int64_t count = PackedVector3Array_size(&points);
    for (int64_t i = 0; i < count; i++) {
        const Vector3 *point = godot.packed_vector3_array_operator_index_const(&points, i);
        box = box_union(box, box_around(from_vector3(*point), 0));
    }
    value_free(TYPE(PACKED_VECTOR3_ARRAY), &points);
    const TreadVec3 half = count > 0 ? tread_scale(tread_sub(box.max, box.min), 0.5) : ZERO_VECTOR;
    return (Extent){count > 0 ? tread_add(box.min, half) : ZERO_VECTOR, half, 0};
}

/* Returns zero for a shape with no size, such as a separation ray. */
static Extent extent_of(Object *shape) {
    Extent extent = {.rounding = 0};
    if (object_is(shape, CapsuleShape3D_TAG)) {
        extent.rounding = CapsuleShape3D_get_radius(shape);
        extent.half.y = fmax(CapsuleShape3D_get_height(shape) / 2 - extent.rounding, 0);
    } else if (object_is(shape, SphereShape3D_TAG)) {
        extent.rounding = SphereShape3D_get_radius(shape);
    } else if (object_is(shape, CylinderShape3D_TAG)) {
        const double radius = CylinderShape3D_get_radius(shape);
        extent.half = tread_vec3(radius, CylinderShape3D_get_height(shape) / 2, radius);
    } else if (object_is(shape, BoxShape3D_TAG)) {
        extent.half = tread_scale(from_vector3(BoxShape3D_get_size(shape)), 0.5);
    } else if (object_is(shape, ConvexPolygonShape3D_TAG)) {
        extent = hull_extent(shape);
    }
    return extent;
}

/* A node's scale is not exactly 1 once it has turned, and the capsule must not change with that. */
static double rounded(double length) { return round(length * 1e4) / 1e4; }

static void fit(Capsule *capsule, const Extent *extent, const Affine *axes, TreadVec3 up) {
    const double width = tread_length(axes->x);
    const double rounding = extent->rounding * width;
    const double half_height = fabs(tread_dot(axes->x, up)) * extent->half.x +
                               fabs(tread_dot(axes->y, up)) * extent->half.y +
                               fabs(tread_dot(axes->z, up)) * extent->half.z + rounding;
    const double radius =
        rounding + fmin(width * extent->half.x, tread_length(axes->z) * extent->half.z);
    capsule->height = rounded(2 * half_height);
    capsule->radius = fmin(rounded(radius), capsule->height / 2);
    capsule->offset = along(affine_point(axes, extent->centre), up, -capsule->height / 2);
    capsule->is_flat = extent->rounding == 0;
    capsule->is_exact = !capsule->is_flat && (extent->half.y == 0 ||
                                              fabs(tread_dot(unit(axes->y), up)) >= UPRIGHT_COSINE);
}

Capsule fit_capsule(Object *body, const Transform3D *transform, TreadVec3 up) {
    Capsule capsule = {.radius = 0.4, .height = 1.8};
    Affine node = affine_of(transform);
    node.origin = ZERO_VECTOR;
    PackedInt32Array owners = CollisionObject3D_get_shape_owners(body);
    const int64_t count = PackedInt32Array_size(&owners);
    for (int64_t i = 0; i < count; i++) {
        const int64_t owner = *godot.packed_int32_array_operator_index_const(&owners, i);
        if (CollisionObject3D_is_shape_owner_disabled(body, owner) ||
            CollisionObject3D_shape_owner_get_shape_count(body, owner) == 0) {
            continue;
        }
        Object *shape = CollisionObject3D_shape_owner_get_shape(body, owner, 0);
        const Extent extent = extent_of(shape);
        object_release(shape);
        if (extent.rounding + extent.half.y > 0 &&
            (capsule.shape_count++ == 0 || (capsule.is_flat && extent.rounding > 0))) {
            const Transform3D own = CollisionObject3D_shape_owner_get_transform(body, owner);
            const Affine local = affine_of(&own);
            const Affine axes = affine_mul(&node, &local);
            fit(&capsule, &extent, &axes, up);
        }
    }
    value_free(TYPE(PACKED_INT32_ARRAY), &owners);
    return capsule;
}
