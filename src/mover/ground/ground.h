/* Decides what supports the capsule at the end of a substep. It chooses among the ground
 * candidates, by the rules here and in steps.c. */
#ifndef TREAD_MOVER_GROUND_GROUND_H
#define TREAD_MOVER_GROUND_GROUND_H

#include "mover/collider.h"

/* Finds the pose above or below `target` after a substep from `from`. A grounded capsule follows
 * the ground up and down, and a capsule in the air is only ever raised. If nothing supports the
 * capsule, it is in the air at `target`. `is_in_place` says that the capsule is not trying to go
 * sideways. */
void tr_find_ground(Collider *collider, const CapsulePose *from, Vec3 target, bool is_in_place,
                    CapsulePose *found);

#endif
