/* Teleport locomotion. */
#ifndef TREAD_XR_TELEPORT_H
#define TREAD_XR_TELEPORT_H

#include "xr/tick.h"

/* Aims while the teleport button is held, and on its release teleports to a valid target. */
TreadStatus tr_xr_update_teleport(XrTick *tick);

#endif
