/* TreadCollision3D: a contact, in a form that a script can use as a KinematicCollision3D. */
#ifndef TREAD_GODOT_COLLISION_H
#define TREAD_GODOT_COLLISION_H

#include "agent/agent.h"

/* Makes a TreadCollision3D describe one of an agent's contacts. */
void describe_collision(Object *collision, const Agent *agent, const TreadCollision *contact);

#endif
