/* The animated nodes of a level. A part that is attached to a node moves rigidly with that node. */
#ifndef TREAD_FORMATS_LEVEL_ANIMATED_NODE_H
#define TREAD_FORMATS_LEVEL_ANIMATED_NODE_H

#include "level/track.h"
#include "level/transform.h"

#define NO_ANIMATED_NODE SIZE_MAX

typedef struct AnimatedNode {
    size_t parent;
    /* The product of the static nodes between this node and its parent. */
    Transform static_transform;
    Track tracks[PATH_COUNT];
} AnimatedNode;

/* Returns a node with the identity transform, no parent and no keys. */
AnimatedNode tr_identity_node(void);
void tr_release_node(AnimatedNode *node);

/* Returns the node's local transform. The scale is always that of time 0, because a body cannot
 * stretch. */
Transform tr_node_transform(const AnimatedNode *node, double time);

/* Returns the pose at `time` of an object that is attached to a node, and that was at `position`
 * with no rotation at time 0. */
TreadPose tr_attached_pose(const AnimatedNode *nodes, size_t node, TreadVec3 position, double time);

/* Returns the nearest node that is `a` or an ancestor of it, and also `b` or an ancestor of it. A
 * parent's index must be below its children's. */
size_t tr_common_node(const AnimatedNode *nodes, size_t a, size_t b);

bool tr_node_scale_varies(const AnimatedNode *nodes, size_t node);

/* Returns whether a node changes shape as it turns, which an ancestor's uneven scale causes. */
bool tr_node_skews(const AnimatedNode *nodes, size_t node);
bool tr_node_teleports(const AnimatedNode *nodes, size_t node, double from, double to);

#endif
