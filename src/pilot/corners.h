/* What a path from a navigation mesh needs beyond a route that was laid by hand: it starts near the
 * character, its heights matter, and its corners may lie closer to a wall than a capsule can go. */
#ifndef TREAD_PILOT_CORNERS_H
#define TREAD_PILOT_CORNERS_H

#include "pilot/steering.h"

/* A capsule that is stopped within this distance of a corner, in m, is taken to be at the corner.
 */
#define CORNER_REACH 1.0

/* Returns whether a point of a path is about as high as the feet. */
bool tr_is_on_floor_of(const TreadMover *mover, Vec3 point);

/* Returns the distance from the feet to a point of a path, in m, less the error in height that a
 * navigation mesh may have. */
double tr_gap_to(const TreadMover *mover, Vec3 point);

/* Sets the pilot's segment after a change of the path, or after the character was pushed back round
 * a corner. Returns whether the character is at a take-off, and must jump now. */
bool tr_find_place(TreadPilot *pilot, const TreadRoute *route, const TreadMover *mover);

/* Returns whether to go on to the next leg. `tick_distance` is the character's travel in a tick. */
bool tr_has_reached_corner(const TreadPilot *pilot, const TreadRoute *route,
                           const TreadMover *mover, double tick_distance);

/* Returns whether a jump might free a blocked character. */
bool tr_may_jump_clear(const TreadPilot *pilot, const TreadMover *mover);

/* Follows the pilot's segment, and steers round the corners and characters that are in the way. */
Steering tr_follow_path(const TreadPilot *pilot, const TreadRoute *route, const TreadMover *mover,
                        bool stops);

#endif
