/* Configuration warnings. The editor shows them, and a running game logs them once. */
#ifndef TREAD_GODOT_WARNINGS_H
#define TREAD_GODOT_WARNINGS_H

#include "agent/agent.h"

void warn_if(PackedStringArray *warnings, bool is_wrong, const char *warning);

/* Warns of a status that is a failure. */
void warn_of_status(PackedStringArray *warnings, TreadStatus status);

/* Warns if a node that Tread is to place does not lie under the agent's node. */
void warn_of_drawn(const Agent *agent, const Drawn *drawn, PackedStringArray *warnings);

/* Adds the warnings that apply to every agent. */
void agent_warn(const Agent *agent, PackedStringArray *warnings);

void log_warnings(Instance *instance);

/* Logs what is wrong with a running node. Call it in each tick until it returns false. It starts at
 * the first tick, since a game may finish the node after adding it. */
bool watch_setup(Agent *agent);

#endif
