/* A child node that Tread places in each frame, such as a model or a wheel. */
#ifndef TREAD_GODOT_DRAWN_H
#define TREAD_GODOT_DRAWN_H

#include "binding/convert.h"
#include "binding/godot.h"

typedef struct Drawn {
    ObjectId node;   /* The node that the game has chosen. */
    ObjectId taken;  /* The node to which the other members apply. */
    Transform3D own; /* The node's own transform before it was taken, to give back. */
    Affine rest;     /* Where the node was then, relative to the Tread node. */
} Drawn;

/* Returns the node to place, or NULL. The first call for a node notes where it is relative to
 * `owner`, and turns Godot's interpolation off for it. With `is_top_level`, it also cuts the node
 * loose from its parent's transform. */
Object *drawn_take(Drawn *drawn, Object *owner, bool is_top_level);

/* Sets a node's global transform to `local` in the frame of `pose`. */
void place_drawn(Object *node, TreadPose pose, const Affine *local);

#endif
