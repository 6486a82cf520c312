/* The XR rig's autopilot, which presses the actions that a person would. It tours the park by every
 * means that the rig has. Elsewhere it adds snap turns and teleports to the usual autopilot. */
#ifndef TREAD_APP_PLAY_MODES_XR_PILOT_H
#define TREAD_APP_PLAY_MODES_XR_PILOT_H

#include "play/session/session.h"

/* Call this before each tick, whether the autopilot is on or not. */
void xr_pilot_tick(Session *session);

#endif
