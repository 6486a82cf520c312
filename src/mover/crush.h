/* Holding a capsule that has been squeezed with no way out, so that it is never pushed through. */
#ifndef TREAD_MOVER_CRUSH_H
#define TREAD_MOVER_CRUSH_H

#include "mover/nearby.h"

/* The loose body rule. One that squeezes the capsule at `feet` is left to its engine, and is unseen
 * for as long as the two overlap. Returns false if there is no such body to add. */
bool tr_overlook_loose(Nearby *nearby, TreadCrush *crush, Vec3 feet);

/* Sees those again that the capsule is now clear of. */
void tr_recall_loose(Nearby *nearby, TreadCrush *crush);

/* Names the body that overlaps the capsule at `feet`. */
void tr_begin_crush(Nearby *nearby, TreadMover *mover, Vec3 feet);
void tr_end_crush(TreadMover *mover);

/* Whether the crush is over. If so, `feet` is moved to a clear pose. If not, any other body that
 * has run into the capsule is noted. */
bool tr_crush_is_over(Nearby *nearby, TreadCrush *crush, Vec3 *feet);

#endif
