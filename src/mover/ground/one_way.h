/* One-way platforms. They support a capsule that comes from above, and are never walls or ceilings.
 */
#ifndef TREAD_MOVER_GROUND_ONE_WAY_H
#define TREAD_MOVER_GROUND_ONE_WAY_H

#include "mover/ground/candidates.h"

/* Finds the highest one-way platform that supports the capsule, with its point no higher than
 * `highest`. The platforms have just made `fraction` of this tick's displacement, and a platform
 * that rose past the feet in doing so counts. */
bool tr_find_one_way(const GroundProbe *probe, double highest, double fraction,
                     GroundCandidate *found);

/* Returns the feet, raised onto any one-way platform that has risen past them in the last
 * `fraction` of the tick. No platform has risen by more than `max_rise` in that time. */
Vec3 tr_ride_one_way(Collider *collider, Vec3 feet, double fraction, double max_rise);

/* Returns the feet, raised to stand on a one-way platform if they have been placed on it or a
 * little inside it. */
Vec3 tr_place_on_one_way(Collider *collider, Vec3 feet);

#endif
