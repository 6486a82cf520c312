/* Moves that keep within vertical planes which are no part of the scene, such as those between
 * characters. A plane that the capsule is already past only stops it from going farther. */
#ifndef TREAD_MOVER_MOVE_BOUNDS_H
#define TREAD_MOVER_MOVE_BOUNDS_H

#include "mover/move/state.h"

/* Returns the horizontal vector nearest to `wanted` that the planes allow, from where the capsule
 * is now. `scale` is 1 for a displacement, and 1 / dt for a velocity. */
Vec3 tr_clip_to_bounds(const Move *move, const Planes *planes, Vec3 wanted, double scale);

/* Collides and slides within the planes. Any plane that the capsule is past is moved back to it. */
void tr_move_within(Move *move, Planes *bounds, Vec3 displacement);

/* Collides and slides within the planes, which clip the velocity too. */
void tr_move_behind_fence(Move *move, const Planes *fence, Vec3 displacement);

#endif
