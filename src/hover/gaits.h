/* Swimming, climbing onto a bank, and the command's drive. Each sets the body's velocity outright,
 * where walking only accelerates toward one. */
#ifndef TREAD_HOVER_GAITS_H
#define TREAD_HOVER_GAITS_H

#include "hover/tick.h"

/* Sets the character's `gait` and the tick's `propulsion`. Call it after finding the ground. */
TreadStatus tr_hover_propel(HoverTick *tick);

#endif
