/* The default built-in level: a lap of stations that each test one kind of movement. */
#ifndef TREAD_APP_LEVELS_PARK_H
#define TREAD_APP_LEVELS_PARK_H

#include "levels/label.h"

#include <tread/level.h>
#include <tread/pilot.h>

bool park_create(TreadLevel **level, TreadError *error);

/* Returns a route that laps the stations and then follows the lane for ever. */
TreadRoute park_route(void);

/* The list ends with a label whose text is NULL. */
const Label *park_labels(void);

#endif
