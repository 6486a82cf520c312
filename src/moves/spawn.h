/* The part of spawning that all controllers share. */
#ifndef TREAD_MOVES_SPAWN_H
#define TREAD_MOVES_SPAWN_H

#include "mover/context.h"

#include <tread/controller.h>
#include <tread/query.h>

/* Returns the controller's filter. By default it ignores the controller's own body, so that it also
 * serves for that body's camera and casts. */
static inline TreadFilter filter_of(const TreadSpawn *spawn) {
    TreadFilter filter = spawn->filter;
    filter.ignore = filter.ignore == TREAD_NO_BODY ? spawn->id : filter.ignore;
    return filter;
}

/* Places the capsule, turned at once to the gravity at the point `feet`. `home_up` is the up
 * outside gravity volumes. */
TreadStatus tr_stand_at(const MoverContext *context, TreadVec3 feet, TreadVec3 home_up);

/* Gives TREAD_BAD_BODY_ID if a body that is not dynamic, within `reach` metres of a point, has the
 * id of a controller's own dynamic body. The controller would ignore that body too. */
TreadStatus tr_check_dynamic_id(TreadQuery *query, TreadBodyId id, TreadVec3 point, double reach);

#endif
