/* Decides which edges are steps, and takes the capsule over them. */
#ifndef TREAD_HOVER_STEPS_H
#define TREAD_HOVER_STEPS_H

#include "hover/tick.h"

/* Finds whether the top of an edge is deep enough to stand on, in a horizontal direction. */
TreadStatus tr_hover_has_tread(const HoverTick *tick, Vec3 edge, Vec3 inward, TreadFilter filter,
                               bool *has_tread);

/* Finds whether a tread lies before an edge, within the step limit below it. `outward` is the
 * horizontal direction away from the edge's riser. */
TreadStatus tr_hover_has_tread_before(const HoverTick *tick, Vec3 edge, Vec3 outward,
                                      bool *has_tread);

/* Sets the tick's `stairs_speed`, from the ground round the ground cast's hit. */
TreadStatus tr_hover_find_stairs(HoverTick *tick);

/* Sets each contact's `is_step` and `is_passing`, and the tick's `stairs_speed` and `ledge_time`.
 * Call it after finding the ground. */
TreadStatus tr_hover_find_steps(HoverTick *tick);

/* Returns the upward speed, in m/s, that takes the base over the steps which a horizontal velocity
 * runs into, or 0 if there are none. The spring alone lags too much on stairs. */
double tr_hover_rise_over_steps(const HoverTick *tick, Vec3 velocity);

#endif
