#include "binding/convert.h"

#include <float.h>

Affine affine_of(const Transform3D *transform) {
    const Vector3 *rows = transform->basis.rows;
    return (Affine){{rows[0].x, rows[1].x, rows[2].x},
                    {rows[0].y, rows[1].y, rows[2].y},
                    {rows[0].z, rows[1].z, rows[2].z},
                    from_vector3(transform->origin)};
}

TreadVec3 affine_vector(const Affine *affine, TreadVec3 vector) {
    return along(along(tread_scale(affine->x, vector.x), affine->y, vector.y), affine->z, vector.z);
}

TreadVec3 affine_point(const Affine *affine, TreadVec3 point) {
    return tread_add(affine_vector(affine, point), affine->origin);
}

Affine affine_mul(const Affine *parent, const Affine *child) {
    return (Affine){affine_vector(parent, child->x), affine_vector(parent, child->y),
                    affine_vector(parent, child->z), affine_point(parent, child->origin)};
}

static TreadQuat normalized(TreadQuat q) {
    const double length = sqrt(q.x * q.x + q.y * q.y + q.z * q.z + q.w * q.w);
    return (TreadQuat){q.x / length, q.y / length, q.z / length, q.w / length};
}

/* Each formula is exact, and the one with the largest component loses the fewest digits. */
static TreadQuat rotation_of_axes(TreadVec3 x, TreadVec3 y, TreadVec3 z) {
    if (x.x + y.y + z.z > 0) {
        return normalized((TreadQuat){y.z - z.y, z.x - x.z, x.y - y.x, 1 + x.x + y.y + z.z});
    }
    if (x.x > y.y && x.x > z.z) {
        return normalized((TreadQuat){1 + x.x - y.y - z.z, x.y + y.x, z.x + x.z, y.z - z.y});
    }
    if (y.y > z.z) {
        return normalized((TreadQuat){x.y + y.x, 1 + y.y - x.x - z.z, y.z + z.y, z.x - x.z});
    }
    return normalized((TreadQuat){z.x + x.z, y.z + z.y, 1 + z.z - x.x - y.y, x.y - y.x});
}

TreadPose affine_split(const Affine *affine, Affine *stretch) {
    const TreadVec3 x = unit(affine->x);
    const TreadVec3 y = unit(across(affine->y, x));
    const TreadVec3 z = tread_cross(x, y);
    *stretch = (Affine){{tread_dot(affine->x, x), 0, 0},
                        {tread_dot(affine->y, x), tread_dot(affine->y, y), 0},
                        {tread_dot(affine->z, x), tread_dot(affine->z, y), tread_dot(affine->z, z)},
                        ZERO_VECTOR};
    return (TreadPose){affine->origin, rotation_of_axes(x, y, z)};
}

TreadPose pose_of(const Transform3D *transform) {
    const Affine affine = affine_of(transform);
    Affine stretch;
    return affine_split(&affine, &stretch);
}

Affine affine_from_pose(TreadPose pose) {
    return (Affine){tread_rotate(pose.rotation, tread_vec3(1, 0, 0)), up_of(pose.rotation),
                    tread_rotate(pose.rotation, tread_vec3(0, 0, 1)), pose.position};
}

Transform3D transform_of(const Affine *affine) {
    return (Transform3D){{{to_vector3(tread_vec3(affine->x.x, affine->y.x, affine->z.x)),
                           to_vector3(tread_vec3(affine->x.y, affine->y.y, affine->z.y)),
                           to_vector3(tread_vec3(affine->x.z, affine->y.z, affine->z.z))}},
                         to_vector3(affine->origin)};
}

Transform3D to_transform(TreadPose pose) {
    const Affine affine = affine_from_pose(pose);
    return transform_of(&affine);
}

TreadPose pose_inverse(TreadPose pose) {
    const TreadQuat back = inverse_of(pose.rotation);
    return (TreadPose){tread_rotate(back, tread_scale(pose.position, -1)), back};
}

double yaw_in(TreadQuat frame, TreadQuat rotation) {
    const TreadQuat local = tread_quat_mul(inverse_of(frame), rotation);
    const TreadVec3 back = tread_rotate(local, tread_vec3(0, 0, 1));
    return atan2(back.x, back.z);
}

TreadQuat rotation_to(TreadVec3 up) {
    return up.y > -1 + 1e-9 ? normalized((TreadQuat){up.z, 0, -up.x, 1 + up.y})
                            : (TreadQuat){0, 0, 1, 0};
}

TreadBox empty_box(void) { return box_around(ZERO_VECTOR, -DBL_MAX); }

TreadBox box_around(TreadVec3 centre, double margin) {
    return box_grown((TreadBox){centre, centre}, margin);
}

TreadBox box_grown(TreadBox box, double margin) {
    const TreadVec3 all = {margin, margin, margin};
    return (TreadBox){tread_sub(box.min, all), tread_add(box.max, all)};
}

static double least(double a, double b) { return b < a ? b : a; }
static double most(double a, double b) { return b > a ? b : a; }

TreadBox box_union(TreadBox a, TreadBox b) {
    return (TreadBox){{least(a.min.x, b.min.x), least(a.min.y, b.min.y), least(a.min.z, b.min.z)},
                      {most(a.max.x, b.max.x), most(a.max.y, b.max.y), most(a.max.z, b.max.z)}};
}

TreadBox box_transformed(TreadBox box, const Affine *affine) {
    TreadBox bounds = empty_box();
    for (unsigned corner = 0; corner < 8 && box.min.x <= box.max.x; corner++) {
        const TreadVec3 point = {corner & 1U ? box.max.x : box.min.x,
                                 corner & 2U ? box.max.y : box.min.y,
                                 corner & 4U ? box.max.z : box.min.z};
        bounds = box_union(bounds, box_around(affine_point(affine, point), 0));
    }
    return bounds;
}

static bool is_at_most(TreadVec3 a, TreadVec3 b) { return a.x <= b.x && a.y <= b.y && a.z <= b.z; }

bool box_contains(const TreadBox *outer, const TreadBox *inner) {
    return is_at_most(outer->min, inner->min) && is_at_most(inner->max, outer->max);
}

bool box_overlaps(const TreadBox *a, const TreadBox *b) {
    return is_at_most(a->min, b->max) && is_at_most(b->min, a->max);
}
