/* The kart's handbrake: a hop, a drift that is locked to one side, and a boost on letting go. */
#ifndef TREAD_CAR_KART_H
#define TREAD_CAR_KART_H

#include "car/tick.h"

/* A locked drift bends the path this many times as sharply as the same steering does with grip. */
#define LOCKED_DRIFT_TURN_GAIN 1.35

/* Takes the handbrake of a car that has a `hop_speed`. In a locked drift, this changes the tick's
 * command to the one that the tyres are to follow. */
void tr_car_hop_and_drift(CarTick *tick);

/* Returns the slip angle of a locked drift, in rad. It is positive when the heading is to the left
 * of the path. */
double tr_car_locked_slip_angle(const CarTick *tick);

#endif
