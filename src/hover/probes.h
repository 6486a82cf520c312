/* The shape casts that find ground under the capsule. Each looks `reach` metres below it. */
#ifndef TREAD_HOVER_PROBES_H
#define TREAD_HOVER_PROBES_H

#include "hover/tick.h"

/* The sphere that is cast at the ground has this fraction of the capsule's radius. */
#define PROBE_PER_RADIUS 0.6

/* Casts a narrow sphere straight down, for solid or one-way ground. */
TreadStatus tr_hover_probe_down(const HoverTick *tick, double reach, GroundCast *cast);

/* Casts the capsule's whole base straight down, for anything that it meets at a walkable angle. */
TreadStatus tr_hover_probe_base(const HoverTick *tick, double reach, GroundCast *cast);

/* Lets the capsule's base slide down whatever is too steep to stand on. This trial fall finds the
 * ground at the foot of a steep face, and steep faces that wedge the capsule between them. */
TreadStatus tr_hover_probe_slide(const HoverTick *tick, double reach, GroundCast *cast);

#endif
