/* What the pedals, the steering, the tyres and gravity do to the car's velocity and yaw. */
#ifndef TREAD_CAR_TYRES_H
#define TREAD_CAR_TYRES_H

#include "car/tick.h"

/* The motion of one substep, before collision. */
typedef struct DriveStep {
    Vec3 velocity;        /* The velocity at the end, in m/s. */
    Vec3 displacement;    /* The displacement to sweep the chassis by, in m. */
    double fall_distance; /* On the ground, a further fall that is left to settling, in m. */
    double turn;          /* The change of yaw, in rad. */
    Vec3 normal;          /* On the ground, the normal of the plane that the car drove in. */
} DriveStep;

/* Returns the motion of the next `seconds`. Unless `may_turn`, the car keeps its yaw. */
DriveStep tr_car_drive(const CarTick *tick, double seconds, bool may_turn);

#endif
