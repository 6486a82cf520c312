/* Follows the pose, the kind and the material of Godot's bodies. */
#ifndef TREAD_GODOT_BODIES_H
#define TREAD_GODOT_BODIES_H

#include "mirror/mirror.h"

#include <tread/controller.h>

/* Returns the awake record of a body, which it makes or wakes if need be. */
Record *wake_body(Mirror *mirror, Rid rid);

/* Brings an awake record up to date. Returns false if the body has left the space. */
bool refresh_body(Mirror *mirror, Record *record);

/* Returns whether a record's body is still in a space. */
bool body_exists(const Record *record);

/* Gives `body` the pose of a new transform, with the move to it, and returns the transform's scale.
 * A move of more than `teleport_distance` metres is a teleport, which carries and pushes nobody. */
Affine follow_transform(Mirror *mirror, Record *record, const Transform3D *transform,
                        double teleport_distance, TreadBody *body);

/* Returns the farthest that a moving platform may go in one tick, in m. */
double platform_reach(const Mirror *mirror);

/* Notes where the platforms stand, for the tick that follows a rewind. */
void note_rewind(Mirror *mirror);

/* Adds a step's forces to the next step of Godot's physics. */
void apply_forces(const Mirror *mirror, const TreadForces *forces);

#endif
