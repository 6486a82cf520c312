/* What the input's source files share. */
#ifndef TREAD_INPUT_ACTIONS_H
#define TREAD_INPUT_ACTIONS_H

#include <tread/input.h>

/* A control or an action counts as held from this strength up. */
#define HELD_STRENGTH 0.5

/* Recomputes every action's strength and button from its controls. */
void tr_refresh_actions(TreadInput *input);

#endif
