/* Depenetration: moving a capsule that overlaps the scene to the nearest clear pose. */
#ifndef TREAD_MOVER_DEPENETRATE_H
#define TREAD_MOVER_DEPENETRATE_H

#include "mover/collider.h"

/* Moves `feet` to the nearest clear pose that keeps the capsule's centre on the same side of every
 * surface. Returns false if there is no such pose within the capsule's height. */
bool tr_depenetrate(Collider *collider, Vec3 *feet);

/* Moves `feet` to the nearest clear pose without shrinking the capsule, which is cheaper, but is
 * sure of the side only for an overlap no deeper than a substep. Returns false if there is no clear
 * pose within `max_distance`. */
bool tr_depenetrate_shallow(Collider *collider, Vec3 *feet, double max_distance);

/* Does the same as tr_depenetrate_shallow, but takes steep faces for vertical walls, and also the
 * edge of any body but `ground`. */
bool tr_depenetrate_sideways(Collider *collider, Vec3 *feet, double max_distance,
                             TreadBodyId ground);

#endif
