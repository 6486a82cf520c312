/* The built-in level: a lap of stations that each test one thing. */
#ifndef TREAD_APP_LEVELS_PARK_H
#define TREAD_APP_LEVELS_PARK_H

#include "levels/label.h"

#include <tread/level.h>
#include <tread/pilot.h>

bool park_create(TreadLevel **level, TreadError *error);

/* A lap of the stations, and then the lane for ever. */
TreadRoute park_route(void);

/* The list ends with one whose text is NULL. */
const Label *park_labels(void);

#endif
