/* Holding a capsule that has been squeezed with no way out, so that it is never pushed through. */
#ifndef TREAD_MOVER_CRUSH_H
#define TREAD_MOVER_CRUSH_H

#include "mover/nearby.h"

/* Names the body that overlaps the capsule at `feet`. */
TreadCrush tr_begin_crush(Nearby *nearby, Vec3 feet);

/* Whether the crush is over. If so, `feet` is moved to a clear pose. */
bool tr_crush_is_over(Nearby *nearby, const TreadCrush *crush, Vec3 *feet);

#endif
