/* Most substeps end in an easy pose: on ground that goes on from the last with no step, or in the
 * air, and touching at most walls that are too high to step onto. No rule of the ground has a say
 * in such a pose, so a shorter search finds it. */
#ifndef TREAD_MOVER_GROUND_EASY_POSE_H
#define TREAD_MOVER_GROUND_EASY_POSE_H

#include "mover/collider.h"

typedef struct EasyPose {
    /* The caller sets this. A capsule in the air must be just as free this many metres lower. */
    double clearance;
    CapsulePose pose;       /* What tr_find_ground would find. Nothing is deeper than the slop. */
    uint32_t contact_count; /* The number of contacts with walls, which found_contacts returns. */
    bool is_in_last_plane; /* The capsule stands in the plane that it stood in, or is in the air. */
} EasyPose;

/* Returns whether a substep to `target` ends in an easy pose. It must start in the air or on
 * walkable ground. It uses the cached triangles, or begins a tight gather if there are none. */
bool tr_find_easy_pose(Collider *collider, const CapsulePose *from, const Vec3 *target,
                       EasyPose *found);

#endif
