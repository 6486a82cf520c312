/* Tells a push, which the body keeps, from a deflection off the level, which must not launch it. */
#ifndef TREAD_HOVER_MOMENTUM_H
#define TREAD_HOVER_MOMENTUM_H

#include "hover/tick.h"

/* Explains any velocity that the last tick's forces did not give. Call it before finding the
 * ground, since an upward push takes the body off its spring. */
TreadStatus tr_hover_sense_push(HoverTick *tick);

/* Updates whether the body is thrown. Call it after finding the ground. */
TreadStatus tr_hover_update_thrown(HoverTick *tick, bool was_grounded);

#endif
