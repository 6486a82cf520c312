/* Steps an agent, saves and restores its state, and answers its node's notifications. */
#ifndef TREAD_GODOT_STEPPING_H
#define TREAD_GODOT_STEPPING_H

#include "agent/agent.h"

/* Returns the box that a capsule may reach in a step of `travel` metres. */
TreadBox capsule_reach(TreadVec3 feet, TreadVec3 up, double radius, double height, double travel);

/* Makes sure that the controller is spawned and is where its node is. Returns false, after an error
 * that names `call`, if it cannot be. */
bool agent_settle(Agent *agent, const char *call);

/* This is the `notify` of every agent's Class. */
void agent_notify(void *instance, int32_t what);

/* The rest are the members of stepping.api. */
void agent_step(Agent *agent, double delta);
void agent_teleport(Agent *agent, Vector3 position);
PackedByteArray agent_get_state(Agent *agent);
void agent_set_state(Agent *agent, PackedByteArray bytes);
StringName agent_get_gait(const Agent *agent);
Object *agent_get_model(const Agent *agent);
void agent_set_model(Agent *agent, Object *model);

/* These convert between C's bytes and Godot's. */
PackedByteArray bytes_new(const void *bytes, size_t size);
const void *bytes_of(PackedByteArray *array, size_t *size);

#endif
