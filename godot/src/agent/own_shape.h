/* Keeps the shape by which Godot's areas, rays and bodies meet a node that has a tuning. */
#ifndef TREAD_GODOT_OWN_SHAPE_H
#define TREAD_GODOT_OWN_SHAPE_H

#include "agent/agent.h"

/* Makes the node's shape, or resizes it if its size has changed. */
void update_own_shape(Agent *agent);

static inline OwnShape standing_capsule(double radius, double height) {
    return (OwnShape){radius, {2 * radius, height, 2 * radius}, height / 2};
}

#endif
