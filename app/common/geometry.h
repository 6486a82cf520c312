#ifndef TREAD_APP_COMMON_GEOMETRY_H
#define TREAD_APP_COMMON_GEOMETRY_H

#include <tread/vector.h>

/* Where a point is, that is fixed to something with this pose. */
static inline TreadVec3 pose_point(TreadPose pose, TreadVec3 own) {
    return tread_add(pose.position, tread_rotate(pose.rotation, own));
}

#endif
