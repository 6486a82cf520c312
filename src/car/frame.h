/* The car's frame. Everything that moves the car takes the frame's -Y for "down", and the chassis
 * can tilt only 75 degrees in it. So on a loop, or in a somersault, the frame itself turns. */
#ifndef TREAD_CAR_FRAME_H
#define TREAD_CAR_FRAME_H

#include "car/tick.h"

/* Expresses the tick in another frame, and moves nothing. The frame's up must be within 75 degrees
 * of the chassis' up. */
void tr_car_turn_frame(CarTick *tick, TreadQuat frame);

/* Gives the car the frame that suits its gravity, its road and its chassis. */
void tr_car_choose_frame(CarTick *tick);

/* After a substep of `seconds`, decides whether the car sticks to its road, and turns the frame. */
void tr_car_follow_road(CarTick *tick, double seconds);

/* The pipe rule: a car that runs up onto a steep road takes its frame along, and coasts there with
 * no traction, so that it can follow a half-pipe up to the vertical and back. Returns whether the
 * steep ground that the car has just settled on is such a road. */
bool tr_car_runs_onto_pipe(const CarTick *tick);

/* The cling rule: a car that sticks to a steep road follows it over a gentle crest, as in a
 * corkscrew. Returns how much farther than gravity it may sink in a substep of `seconds`, in m. */
double tr_car_cling_distance(const CarTick *tick, double seconds);

/* Makes the turn that the game has asked for, as far as there is room. */
void tr_car_take_turn(CarTick *tick);

/* The turtle rule: a car that has come to a stop off its wheels, and has no room to roll over, is
 * put back on them. Call it after the move. */
void tr_car_right_if_stalled(CarTick *tick);

#endif
