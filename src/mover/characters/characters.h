/* Moves a capsule among other characters, which are soft obstacles. */
#ifndef TREAD_MOVER_CHARACTERS_CHARACTERS_H
#define TREAD_MOVER_CHARACTERS_CHARACTERS_H

#include "mover/move/move.h"

/* Does what tr_collide_and_slide does, and also gives way to the characters that the scene holds.
 * Not even they move the capsule past the planes `fence`, which may be NULL. */
void tr_move_among_characters(Move *move, const MoverContext *context, Vec3 displacement,
                              const Planes *fence);

#endif
