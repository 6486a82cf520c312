/* The built-in parkour course, which needs the moves of the preset `action`. */
#ifndef TREAD_APP_LEVELS_PARKOUR_H
#define TREAD_APP_LEVELS_PARKOUR_H

#include "levels/label.h"
#include "levels/shot.h"

#include <tread/level.h>
#include <tread/pilot.h>

bool parkour_create(TreadLevel **level, TreadError *error);

/* Returns the route from the start line to the goal. */
TreadRoute parkour_route(void);

/* Returns the shot for the leg to a waypoint of that route. One past the last is the finish. */
const Shot *parkour_shot(uint32_t leg);

/* The list ends with a label whose text is NULL. */
const Label *parkour_labels(void);

#endif
