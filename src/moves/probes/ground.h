/* The probes for walkable ground below. Vectors are in the mover's axes, and positions
 * are relative to its feet. */
#ifndef TREAD_MOVES_PROBES_GROUND_H
#define TREAD_MOVES_PROBES_GROUND_H

#include "mover/context.h"

/* Finds walkable ground between two heights at the horizontal offset of `place`. A ray that starts
 * inside a body finds none. */
TreadStatus tr_probe_ground(const MoverContext *context, Vec3 place, double lowest, double highest,
                            TreadHit *ground);

/* Finds whether the capsule would land within a straight fall of `distance` metres. */
TreadStatus tr_probe_landing(const MoverContext *context, double distance, bool *lands);

#endif
