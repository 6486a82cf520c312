/* Collision exceptions, and areas that act on only some layers. Tread's filters cannot express
 * either, so what a node must not meet is hidden from the world while that node steps. */
#ifndef TREAD_GODOT_EXCEPTIONS_H
#define TREAD_GODOT_EXCEPTIONS_H

#include "mirror/mirror.h"

/* Reads the collision exceptions of a record's PhysicsBody3D. */
void read_exceptions(Mirror *mirror, Record *record, Object *node);

/* Hides from the world, or shows again, everything that `own`, on `layers`, must not meet. */
void set_exceptions_hidden(Mirror *mirror, const Record *own, uint32_t layers, bool are_hidden);

#endif
