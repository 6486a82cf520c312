/* Collision probes for the head and the hands, which can be outside the capsule. A `point` is
 * local: it is measured from the feet, in the axes of the mover's frame. */
#ifndef TREAD_XR_PROBES_H
#define TREAD_XR_PROBES_H

#include "mover/mover.h"
#include "moves/context.h"

#include <tread/xr.h>

/* A line cast sweeps a sphere of this radius, in m, since a ray could slip through the cracks in a
 * mesh. */
#define LINE_CAST_RADIUS 1e-3

/* Returns a filter for the bodies that stop a head or a hand. Characters and one-way platforms do
 * not. */
static inline TreadFilter wall_filter(const TreadMover *mover) {
    return mover_filter(mover, mover->filter.kinds & (TREAD_KIND_SOLID | TREAD_KIND_LOOSE));
}

/* Returns a filter for the bodies that a hand may grip. */
static inline TreadFilter hand_filter(const TreadMover *mover) {
    return mover_filter(mover, solid_filter(mover).kinds | TREAD_VOLUME_KINDS);
}

/* Finds the first hit on the line between two points in world space. */
TreadStatus tr_xr_cast_line(TreadQuery *query, Vec3 from, Vec3 to, TreadFilter filter,
                            TreadHit *hit);

/* Returns whether a point is inside the capsule, where no wall can be. */
bool tr_xr_is_in_capsule(const TreadMoverTuning *capsule, Vec3 point);

/* Finds whether a surface separates a point from the capsule. The path that is tested runs along
 * the capsule's axis to the point's height, and then straight out to the point. */
TreadStatus tr_xr_is_behind_wall(const MoverContext *context, Vec3 point, bool *is_behind_wall);

/* Finds the first surface on a path from the capsule to a point, which runs along the capsule's
 * axis to `height` and then straight to the point. The hit is in world space. */
TreadStatus tr_xr_find_wall(const MoverContext *context, double height, Vec3 point, TreadHit *hit);

/* Clips a move's horizontal part against walls in front of the head. A head that leans out of the
 * capsule has no collider, and a move must not carry it into a wall, where the player would be
 * blocked without having walked there. */
TreadStatus tr_xr_clip_for_head(const TreadXr *rig, const TreadXrTuning *tuning, MoveContext *move);

/* Finds the distance from a point to the nearest surface, or `max_distance` if no surface is
 * nearer. */
TreadStatus tr_xr_clearance(const MoverContext *context, Vec3 point, double max_distance,
                            double *clearance);

#endif
