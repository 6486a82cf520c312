/* Small helpers for poses and bounding boxes. */
#ifndef TREAD_APP_COMMON_GEOMETRY_H
#define TREAD_APP_COMMON_GEOMETRY_H

#include <tread/level.h>
#include <tread/vector.h>

/* Transforms a point from a pose's local space to world space. */
static inline TreadVec3 transform_point(TreadPose pose, TreadVec3 local) {
    return tread_add(pose.position, tread_rotate(pose.rotation, local));
}

/* Returns the yaw of an upright frame, in rad. */
static inline double frame_yaw(TreadQuat frame) { return 2 * atan2(frame.y, frame.w); }

/* A box that holds nothing. Including a point in it gives a box around that point alone. */
#define EMPTY_BOX ((TreadBox){{INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY, -INFINITY}})

static inline TreadBox box_including(TreadBox box, TreadVec3 p) {
    const TreadVec3 min = {fmin(box.min.x, p.x), fmin(box.min.y, p.y), fmin(box.min.z, p.z)};
    return (TreadBox){min, {fmax(box.max.x, p.x), fmax(box.max.y, p.y), fmax(box.max.z, p.z)}};
}

static inline TreadVec3 box_centre(TreadBox box) {
    return tread_scale(tread_add(box.min, box.max), 0.5);
}

#endif
