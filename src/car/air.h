/* The chassis' attitude in the air: the driver's control, levelling, and flights off a pipe. */
#ifndef TREAD_CAR_AIR_H
#define TREAD_CAR_AIR_H

#include "car/tick.h"

/* No car coasts along a road whose normal has less than this Y along gravity, which is 10 degrees
 * past the vertical. */
#define MIN_PIPE_Y (-0.174)

/* Returns the pose at `position` that the chassis turns to in `seconds` of flight. */
ChassisPose tr_car_pose_in_air(const CarTick *tick, Vec3 position, double seconds);

/* The vert rule: a car that flies up off a nearly vertical road comes back down along that road,
 * nose first. Call it when the road has ended in the last substep, of `seconds`. Returns whether
 * the rule applies, and if so gives the horizontal normal that is the car's up in the flight. */
bool tr_car_launch_off_lip(CarTick *tick, double seconds, Vec3 *wall);

#endif
