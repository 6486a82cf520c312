/* Keeping the motion record that every controller has. */
#ifndef TREAD_BASE_MOTION_H
#define TREAD_BASE_MOTION_H

#include "base/trig.h"
#include "base/vec.h"

#include <tread/controller.h>

/* A frame turned by `yaw` about its own up. */
static inline TreadQuat facing_of(TreadQuat frame, double yaw) {
    const SinCos half = tr_sin_cos(yaw / 2);
    return quat_mul(frame, (TreadQuat){0, half.sin, 0, half.cos});
}

static inline void motion_advance(TreadMotion *motion, TreadPose pose) {
    motion->previous = motion->current;
    motion->current = pose;
}

static inline void motion_teleport(TreadMotion *motion, Vec3 position) {
    motion->current.position = position;
    motion->previous = motion->current;
    motion->teleports++;
}

#endif
