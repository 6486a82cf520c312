/* Carries a slide from one move to the next. Here a slide is a fall along a steep face, and not the
 * sliding along walls that every move does. */
#ifndef TREAD_MOVER_MOVE_SLIDE_H
#define TREAD_MOVER_MOVE_SLIDE_H

#include "mover/move/state.h"

/* The slide rule: nothing that a controller does to its horizontal velocity slows a slide, or a
 * push at a steep face would hang on it. Before a move, this gives back the downhill speed that the
 * last move left. */
void tr_resume_slide(Move *move, const TreadSlide *slide, Vec3 *displacement);

/* The hindered fall rule: an edge slows a fall without taking its speed, so the fall must gain
 * speed only for the height that it really lost. Call it after a move that an edge deflected. The
 * move began with the vertical speed `speed`, in m/s, and was to change the height by `wanted`, in
 * m. */
void tr_limit_hindered_fall(Move *move, double speed, double wanted);

/* Returns the slide that the capsule is in, which is all zero if there is none. Call it after a
 * move in which a steep contact deflected the fall, or that began with the slide `last`. */
TreadSlide tr_find_slide(Move *move, const TreadSlide *last);

#endif
