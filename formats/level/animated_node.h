/* The animated nodes of a level. Parts that hang from one move with it, rigidly. */
#ifndef TREAD_FORMATS_LEVEL_ANIMATED_NODE_H
#define TREAD_FORMATS_LEVEL_ANIMATED_NODE_H

#include "level/track.h"
#include "level/transform.h"

#define NO_ANIMATED_NODE SIZE_MAX

typedef struct AnimatedNode {
    size_t parent;
    Transform static_transform; /* the nodes between it and its parent, which are still */
    Track tracks[PATH_COUNT];
} AnimatedNode;

/* At rest, with no parent and no keys. */
AnimatedNode tr_identity_node(void);
void tr_release_node(AnimatedNode *node);

/* The node's own transform. Its scale is always that of time 0, since a body cannot stretch. */
Transform tr_node_transform(const AnimatedNode *node, double time);

/* The pose of something that was at `position`, unturned, at time 0. */
TreadPose tr_attached_pose(const AnimatedNode *nodes, size_t node, TreadVec3 position, double time);

bool tr_node_scale_varies(const AnimatedNode *nodes, size_t node);
bool tr_node_teleports(const AnimatedNode *nodes, size_t node, double from, double to);

#endif
