/* Small helpers for poses and bounding boxes. */
#ifndef TREAD_APP_COMMON_GEOMETRY_H
#define TREAD_APP_COMMON_GEOMETRY_H

#include <tread/level.h>
#include <tread/vector.h>

/* Transforms a point from a pose's local space to world space. */
static inline TreadVec3 pose_point(TreadPose pose, TreadVec3 own) {
    return tread_add(pose.position, tread_rotate(pose.rotation, own));
}

/* Returns the yaw of an upright frame, in rad. */
static inline double frame_yaw(TreadQuat frame) { return 2 * atan2(frame.y, frame.w); }

/* It holds nothing, and becomes the first point that it is given. */
#define NO_BOX ((TreadBox){{INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY, -INFINITY}})

static inline TreadBox box_with(TreadBox box, TreadVec3 p) {
    const TreadVec3 least = {fmin(box.min.x, p.x), fmin(box.min.y, p.y), fmin(box.min.z, p.z)};
    return (TreadBox){least, {fmax(box.max.x, p.x), fmax(box.max.y, p.y), fmax(box.max.z, p.z)}};
}

static inline TreadVec3 box_centre(TreadBox box) {
    return tread_scale(tread_add(box.min, box.max), 0.5);
}

/* A marker's is its position. */
static inline TreadBox part_box(const TreadPart *part) {
    TreadBox box = part->triangle_count > 0 ? NO_BOX : (TreadBox){part->position, part->position};
    for (size_t i = 0; i < 3 * (size_t)part->triangle_count; i++) {
        box = box_with(box, tread_part_corner(part, i));
    }
    return box;
}

#endif
