/* The suspension. The car drives as if it were rigid, and its body follows on three damped springs:
 * for heave, roll and pitch. The springs therefore change the car's pose, and never its handling.
 */
#ifndef TREAD_CAR_SUSPENSION_H
#define TREAD_CAR_SUSPENSION_H

#include "base/pose.h"
#include "car/tick.h"

/* Advances the springs after the move, and returns the body's world pose, which overlaps nothing.
 */
TreadPose tr_car_suspend(CarTick *tick);

/* Returns the pose of the rigid car that goes with a pose of its body. */
static inline TreadPose unsprung_pose(TreadPose body, TreadSpringOffset offset) {
    const Vec3 axis = offset.rotation;
    if (vec_is_zero(offset.position) && vec_is_zero(axis)) {
        return body;
    }
    const TreadQuat rotation = {axis.x, axis.y, axis.z, sqrt(max_d(1 - vec_length2(axis), 0))};
    return (TreadPose){pose_to_parent(body, offset.position), quat_mul(body.rotation, rotation)};
}

#endif
