/* Guesses where a move will go, so that it gathers no more triangles than it needs. A wrong guess
 * only costs another gather. */
#ifndef TREAD_MOVER_MOVE_LOOK_AHEAD_H
#define TREAD_MOVER_MOVE_LOOK_AHEAD_H

#include "mover/move/state.h"

/* A move of more substeps than this is quicker with one gather for them all. */
#define MAX_TIGHT_SUBSTEPS 2

/* Gathers for the next substep, unless a box is cached. A tight gather that has begun is finished.
 */
void tr_gather_for_substep(Move *move);

/* Gathers for a part of a substep, if the mesh is so fine that a whole gather would cost more. */
void tr_gather_for_part(Move *move, Vec3 delta);

/* Returns whether a whole move through the air is known to meet nothing, after its first gather. */
bool tr_is_path_empty(Move *move, Vec3 displacement);

#endif
