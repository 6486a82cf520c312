/* The animated nodes of a level. Parts that hang from one move with it, rigidly. */
#ifndef TREAD_FORMATS_LEVEL_ANIMATED_NODE_H
#define TREAD_FORMATS_LEVEL_ANIMATED_NODE_H

#include "level/track.h"
#include "level/transform.h"

#define NO_JOINT SIZE_MAX

typedef struct Joint {
    size_t parent;
    Transform mount; /* the nodes between it and its parent, which are still */
    Track tracks[PATH_COUNT];
} Joint;

/* At rest, with no parent and no keys. */
Joint tr_still_joint(void);
void tr_release_joint(Joint *joint);

/* The node's own transform. Its scale is always that of time 0, since a body cannot stretch. */
Transform tr_joint_transform(const Joint *joint, double time);

/* The pose of something that was at `position`, unturned, at time 0. */
TreadPose tr_carried_pose(const Joint *joints, size_t joint, TreadVec3 position, double time);

bool tr_joint_stretches(const Joint *joints, size_t joint);
bool tr_joint_jumps(const Joint *joints, size_t joint, double from, double to);

#endif
