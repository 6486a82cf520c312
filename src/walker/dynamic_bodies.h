/* The forces that the walker puts on dynamic bodies. */
#ifndef TREAD_WALKER_DYNAMIC_BODIES_H
#define TREAD_WALKER_DYNAMIC_BODIES_H

#include "walker/tick.h"

/* Fills in the walker's forces: on its load, on the body under it, and on the bodies that it pushes
 * or that push it. */
TreadStatus tr_walker_find_forces(WalkerTick *tick);

#endif
