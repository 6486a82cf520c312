/* Freeing a capsule that overlaps the scene. */
#ifndef TREAD_MOVER_RECOVER_H
#define TREAD_MOVER_RECOVER_H

#include "mover/nearby.h"

/* Moves `feet` to the nearest clear pose on the side of each surface where the capsule's centre
 * is. False if there is none within the capsule's height. */
bool tr_recover(Nearby *nearby, Vec3 *feet);

/* The same for an overlap no deeper than a stride. False if there is no clear pose within `most`.
 */
bool tr_push_clear(Nearby *nearby, Vec3 *feet, double most);

#endif
