/* The `flat_foot` tuning, with which the capsule keeps its height on an edge as a cylinder would.
 */
#ifndef TREAD_MOVER_GROUND_FLAT_FOOT_H
#define TREAD_MOVER_GROUND_FLAT_FOOT_H

#include "mover/ground/candidates.h"

/* The flat foot rule: the edge of a ledge or a step supports the capsule as if the top face went on
 * under it. */
void tr_apply_flat_foot(const GroundProbe *probe, GroundCandidates *candidates);

#endif
