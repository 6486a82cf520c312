/* Follows the shapes of a body or an area, and keeps its collider in the world. */
#ifndef TREAD_GODOT_PARTS_H
#define TREAD_GODOT_PARTS_H

#include "mirror/mirror.h"

/* Brings the world up to date with `body`, which is the record's body as it is now, and with the
 * record's shapes. `node` is the record's node, or NULL, and `stretch` is its scale. */
void update_collider(Mirror *mirror, Record *record, Object *node, const TreadBody *body,
                     const Affine *stretch);

/* Returns the bounds of a record's shapes in world space. */
TreadBox record_bounds(const Record *record);

#endif
