/* Following a straight segment by pressing actions, which both of the walker's autopilots do. */
#ifndef TREAD_PILOT_STEERING_H
#define TREAD_PILOT_STEERING_H

#include "base/vec.h"

#include <tread/pilot.h>

/* A pilot that has made no progress for this long, in s, is blocked. */
#define BLOCKED_TIME 0.5

/* How to follow the pilot's segment in this tick. */
typedef struct SegmentOptions {
    bool sprint, crouch, jump;
    bool stops; /* True to stop at the end of the segment. */
    bool carry; /* True to hold the grab action. */
} SegmentOptions;

TreadStatus tr_check_pilot(const TreadPilot *pilot, const TreadMover *mover, TreadLook look,
                           const TreadInput *input, double dt);

void tr_begin_segment(TreadPilot *pilot, Vec3 from, Vec3 to);

/* Returns the horizontal distance left along the segment, in m. It is negative past the end. */
double tr_segment_remaining(const TreadPilot *pilot, const TreadMover *mover);

/* Presses the actions that follow the segment for one tick, and updates the pilot's stall timer. */
void tr_follow_segment(TreadPilot *pilot, const TreadMover *mover, TreadLook look,
                       SegmentOptions options, TreadInput *input, double dt);

#endif
