/* Stops the capsule at walls before the physics engine does. The engine's contact would act on
 * the round base, and so would tip the capsule over and drive it up any edge or steep face. */
#ifndef TREAD_HOVER_WALLS_H
#define TREAD_HOVER_WALLS_H

#include "hover/tick.h"

/* Returns whether a standing body is caught between surfaces on opposite sides, which keep it from
 * its ride height. The spring would only make such a body creep along them. */
bool tr_hover_is_jammed(const HoverTick *tick);

/* Returns a horizontal acceleration without its part into steep faces, which would hold the body
 * up on them. */
Vec3 tr_hover_slip(const HoverTick *tick, Vec3 acceleration);

/* Returns the horizontal velocity nearest to `velocity` that meets no wall in this tick. Both are
 * relative to the platform velocity. */
Vec3 tr_hover_avoid_walls(const HoverTick *tick, Vec3 velocity);

/* If the body runs into a heavy dynamic body, this pushes that body horizontally, and takes the
 * reaction from the horizontal `velocity`. */
TreadStatus tr_hover_push_heavy_body(const HoverTick *tick, Vec3 *velocity);

/* Returns whether this tick must slow the body for a wall or a ceiling. */
bool tr_hover_runs_into(const HoverTick *tick, const HoverContact *contact);

/* Returns the greatest upward speed, in m/s, that meets nothing overhead in this tick. */
double tr_hover_max_rise(const HoverTick *tick);

/* Adds the velocity that would take an airborne body into a ceiling to the unwanted velocity. */
void tr_hover_avoid_ceilings(HoverTick *tick);

#endif
