/* Turns a step's events into signals. */
#ifndef TREAD_GODOT_SIGNALS_H
#define TREAD_GODOT_SIGNALS_H

#include "agent/agent.h"

/* Emits those of the last step's signals that the node's class has. A handler may free the node, so
 * do not use the agent afterwards. */
void emit_step_signals(const Agent *agent, TreadGait last_gait);

#endif
