/* A capsule that is squeezed with no clear pose left is crushed. It stays where it is until the
 * bodies move away, so that it is never pushed through one of them. */
#ifndef TREAD_MOVER_CRUSH_H
#define TREAD_MOVER_CRUSH_H

#include "mover/collider.h"

/* The dynamic body rule: a dynamic body never crushes. If it squeezes the capsule, the mover
 * ignores it for as long as the two overlap, and its physics engine moves it out. This makes the
 * collider ignore each dynamic body that overlaps a capsule at `feet`, and keeps the first
 * TREAD_MAX_CRUSHERS in `crush->ignored`. Returns whether any was added. */
bool tr_ignore_dynamic_overlaps(Collider *collider, TreadCrush *crush, Vec3 feet);

/* Replaces the mover's ignored bodies with the dynamic bodies that overlap a capsule at the local
 * origin. The collider must be opened again before any other use. */
void tr_refresh_ignored(Collider *collider, TreadMover *mover);

/* Marks the mover as crushed by the body that is deepest in a capsule at `feet`. */
void tr_begin_crush(Collider *collider, TreadMover *mover, Vec3 feet);

/* Forgets the crushers, and the ignored dynamic bodies too. */
void tr_end_crush(TreadMover *mover);

/* Returns whether the crush is over, and if so moves `feet` to a clear pose. Any other body that
 * has run into the capsule is added to the crushers. */
bool tr_try_release(Collider *collider, TreadCrush *crush, Vec3 *feet);

/* The crush rule, for a capsule or a car: a clear pose is not enough for a release, since that pose
 * may be behind the crusher or inside it. Returns whether no part of the crusher lies between
 * `centre` and the point that the crusher would have pushed the centre to. A crusher that is not
 * near the box `nearby` has gone. */
bool tr_is_in_front_of_crusher(LocalScene *scene, const TreadCrusher *crusher, Vec3 centre,
                               TreadBox nearby);

#endif
