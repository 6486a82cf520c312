/* The members of controls.api, for the agents that have a `command`. */
#ifndef TREAD_GODOT_CONTROLS_H
#define TREAD_GODOT_CONTROLS_H

#include "agent/agent.h"

/* Defines the getter and the setter of a property that is a button. */
#define BUTTON_PROPERTY(prefix, Self, name, button)                                                \
    static inline bool prefix##_get_##name(const Self *self) { return self->button.held; }         \
    static inline void prefix##_set_##name(Self *self, bool is_held) { /* NOLINT */                \
        tread_button_set(&self->button, is_held);                                                  \
    }

BUTTON_PROPERTY(controls, Agent, input_jump, command->jump)
BUTTON_PROPERTY(controls, Agent, input_sprint, command->sprint)
BUTTON_PROPERTY(controls, Agent, input_crouch, command->crouch)
BUTTON_PROPERTY(controls, Agent, input_dash, command->dash)
BUTTON_PROPERTY(controls, Agent, input_grab, command->grab)
BUTTON_PROPERTY(controls, Agent, input_throw, command->throw_load)

Vector2 controls_get_input_move(const Agent *agent);
void controls_set_input_move(Agent *agent, Vector2 stick);
double controls_get_look_yaw(const Agent *agent);
void controls_set_look_yaw(Agent *agent, double yaw);
double controls_get_look_pitch(const Agent *agent);
void controls_set_look_pitch(Agent *agent, double pitch);
PackedByteArray controls_get_command(Agent *agent);
void controls_set_command(Agent *agent, PackedByteArray bytes);
Object *controls_get_carried(const Agent *agent);
void controls_steer(Agent *agent, Vector3 direction);
void controls_drive(Agent *agent, Vector3 velocity, int64_t flags);
void controls_drive_facing(Agent *agent, double yaw);

/* Points the look where a new spawn faces, unless the game has already set it. */
void controls_spawn(Agent *agent, double yaw);

/* Returns the command for a step. A drive lasts for one step, so this clears it. */
TreadWalkerCommand controls_take_command(Agent *agent);

#endif
