/* Probes that find a wall, a ledge or the ground near a capsule. The walker's own moves use these
 * probes. Each takes a mover, such as `walker.mover`, and its capsule, such as that from
 * tread_walker_capsule. A probe sees the solid bodies that the mover's filter sees, and no
 * characters. Vectors are in world space, and a miss is no error. */
#ifndef TREAD_PROBES_H
#define TREAD_PROBES_H

#include "mover.h"

/* Finds the nearest wall within `reach` of the capsule's side, at chest height. A wall is within 20
 * degrees of vertical. It must lie within 60 degrees of `direction`, or on any side if `direction`
 * is zero. `reach` is above 0 and at most 10 m, and the hit's `fraction` is the gap over `reach`.
 */
TREAD_API TreadStatus tread_probe_wall(const TreadMover *mover, const TreadMoverTuning *capsule,
                                       TreadVec3 direction, double reach, TreadQuery *query,
                                       TreadHit *hit);

/* Finds the first surface under `point`, within a `depth` of 0 to 1,000 m, and gives it only if the
 * capsule can walk on it. */
TREAD_API TreadStatus tread_probe_ground(const TreadMover *mover, const TreadMoverTuning *capsule,
                                         TreadVec3 point, double depth, TreadQuery *query,
                                         TreadHit *hit);

/* Where to look for a ledge. */
typedef struct TreadLedgeSearch {
    TreadVec3 direction; /* The ledge lies within 60 degrees of this horizontal direction. */
    double reach;        /* Greatest gap between the capsule's side and the edge, 0 to 10, in m. */
    double lowest, highest; /* The edge's range of heights above the feet, each -50 to 50, in m. */
} TreadLedgeSearch;

/* The edge of a walkable top. Every member is zero if there is none. */
typedef struct TreadLedge {
    bool found;      /* Whether there is a ledge. */
    bool has_room;   /* Whether the capsule could rise straight up, move over the edge and stand. */
    TreadVec3 point; /* The point of the edge that is nearest the capsule, in m. */
    TreadVec3 normal; /* Unit horizontal direction away from the edge, toward the capsule. */
    TreadBodyId body; /* Id of the ledge's body. */
    uint32_t surface; /* Material id of the ledge. */
} TreadLedge;

/* Finds the lowest ledge that a search covers, and that a hand could get to. */
TREAD_API TreadStatus tread_probe_ledge(const TreadMover *mover, const TreadMoverTuning *capsule,
                                        TreadLedgeSearch search, TreadQuery *query,
                                        TreadLedge *ledge);

#endif
