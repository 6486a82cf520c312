/* The ground probe: a ray down to walkable ground. Vectors are in the mover's axes, and positions
 * are relative to its feet. */
#ifndef TREAD_MOVES_PROBES_GROUND_H
#define TREAD_MOVES_PROBES_GROUND_H

#include "mover/context.h"

/* Finds walkable ground between two heights at the horizontal offset of `place`. A ray that starts
 * inside a body finds none. */
TreadStatus tr_probe_ground(const MoverContext *context, Vec3 place, double lowest, double highest,
                            TreadHit *ground);

#endif
