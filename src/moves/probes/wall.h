/* The wall probe. Vectors are in the mover's axes, and positions are relative to its feet. */
#ifndef TREAD_MOVES_PROBES_WALL_H
#define TREAD_MOVES_PROBES_WALL_H

#include "mover/context.h"

/* A wall or a ledge lies in a direction if the cosine between the two is at least this, which is
 * within 60 degrees. */
#define PROBE_COSINE 0.5

/* Finds the nearest wall within `reach` of the capsule's side, at chest height. It lies in the
 * horizontal unit `direction`, or on any side if that is zero. The hit's `fraction` is the gap over
 * `reach`. */
TreadStatus tr_probe_wall(const MoverContext *context, Vec3 direction, double reach,
                          TreadHit *wall);

#endif
