/* The built-in level for pushing and carrying: crates, a seesaw, and a truck to load. */
#ifndef TREAD_APP_LEVELS_CARGO_H
#define TREAD_APP_LEVELS_CARGO_H

#include "levels/label.h"

#include <tread/level.h>
#include <tread/pilot.h>

bool cargo_create(TreadLevel **level, TreadError *error);

/* Returns a route that carries a crate up the ramp and leaves it on the truck. */
TreadRoute cargo_route(void);

const Label *cargo_labels(void);

#endif
