/* Holding a line by pressing actions, which every autopilot does. */
#ifndef TREAD_PILOT_STEERING_H
#define TREAD_PILOT_STEERING_H

#include "base/vec.h"

#include <tread/pilot.h>

/* A pilot that has come no nearer for this long, in seconds, is blocked. */
#define BLOCKED_TIME 0.5

/* How to travel the pilot's line in this tick. */
typedef struct Manner {
    bool sprint, crouch, jump;
    bool stops; /* at the end of the line */
    bool carry;
} Manner;

TreadStatus tr_check_pilot(const TreadPilot *pilot, const TreadMover *mover, TreadLook look,
                           const TreadInput *input, double dt);

/* `next` is the point that is being made for. */
TreadStatus tr_check_route(const TreadRoute *route, uint32_t next);

/* From 0 to a whole turn. */
double tr_random_angle(uint32_t *seed);

void tr_begin_line(TreadPilot *pilot, Vec3 from, Vec3 to);

/* How far the end of the line is still ahead; negative once the body has passed it. */
double tr_line_left(const TreadPilot *pilot, const TreadMover *mover);

void tr_hold_line(TreadPilot *pilot, const TreadMover *mover, TreadLook look, Manner manner,
                  TreadInput *input, double dt);

#endif
