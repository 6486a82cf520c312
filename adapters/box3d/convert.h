/* Conversions between Box3D's types and Tread's. */
#ifndef TREAD_ADAPTERS_BOX3D_CONVERT_H
#define TREAD_ADAPTERS_BOX3D_CONVERT_H

#include <box3d/box3d.h>
#include <box3d/constants.h>
#include <tread/scene.h>

static inline TreadVec3 from_box3d(b3Vec3 v) {
    const TreadVec3 result = {v.x, v.y, v.z};
    return result;
}

static inline b3Vec3 to_box3d(TreadVec3 v) {
    const b3Vec3 result = {(float)v.x, (float)v.y, (float)v.z};
    return result;
}

static inline b3Quat to_box3d_rotation(TreadQuat q) {
    const b3Quat result = {{(float)q.x, (float)q.y, (float)q.z}, (float)q.w};
    return b3NormalizeQuat(result);
}

static inline b3Pos to_box3d_position(TreadVec3 v) {
#ifdef BOX3D_DOUBLE_PRECISION
    const b3Pos result = {v.x, v.y, v.z};
    return result;
#else
    return to_box3d(v);
#endif
}

/* Box3D defines a capsule by the segment between the centres of its caps. */
static inline b3Capsule to_box3d_capsule(double radius, double height) {
    const float half = b3MaxFloat((float)(height / 2 - radius), B3_MIN_CAPSULE_LENGTH);
    const b3Capsule result = {{0, -half, 0}, {0, half, 0}, (float)radius};
    return result;
}

#endif
