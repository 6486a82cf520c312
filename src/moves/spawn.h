/* The part of spawning that all controllers share. */
#ifndef TREAD_MOVES_SPAWN_H
#define TREAD_MOVES_SPAWN_H

#include <tread/controller.h>

/* Returns the controller's filter. By default it ignores the controller's own body, so that it also
 * serves for that body's camera and casts. */
static inline TreadFilter filter_of(const TreadSpawn *spawn) {
    TreadFilter filter = spawn->filter;
    filter.ignore = filter.ignore == TREAD_NO_BODY ? spawn->id : filter.ignore;
    return filter;
}

#endif
