/* What every controller makes of its spawn. */
#ifndef TREAD_MOVES_SPAWN_H
#define TREAD_MOVES_SPAWN_H

#include <tread/controller.h>

/* It ignores the body itself, so that it serves for that body's camera and casts too. */
static inline TreadFilter filter_of(const TreadSpawn *spawn) {
    TreadFilter filter = spawn->filter;
    filter.ignore = filter.ignore == TREAD_NO_BODY ? spawn->id : filter.ignore;
    return filter;
}

#endif
