/* How contacts change the velocity of a capsule in the air: ceilings, overhangs, edges, and slides
 * down steep faces. */
#ifndef TREAD_MOVER_AIR_H
#define TREAD_MOVER_AIR_H

#include "mover/move_state.h"
#include "mover/substep.h"

/* Clips the velocity, and `delta`, which is the next substep, by the contacts of a substep in the
 * air. */
void tr_clip_in_air(Move *move, const Substep *substep, Vec3 *delta);

/* The slide rule: nothing that a controller does to its horizontal velocity slows a slide, or a
 * push at a steep face would hang on it. Before a move, this gives back the downhill speed that the
 * last move left. */
void tr_resume_slide(Move *move, const TreadSlide *slide, Vec3 *displacement);

/* After a move, returns the slide that the capsule is in, which is all zero if there is none. */
TreadSlide tr_find_slide(Move *move);

#endif
