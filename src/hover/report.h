/* The report of a hover character's step. The step comes before the physics engine's, so the report
 * gives the last move, and the surfaces that the body touches or that this tick stops it at. */
#ifndef TREAD_HOVER_REPORT_H
#define TREAD_HOVER_REPORT_H

#include "hover/tick.h"

/* Call it once the tick is over. `before` is the character as the tick began. */
TreadStatus tr_hover_report(const HoverTick *tick, const TreadHover *before, TreadReport *report);

#endif
