/* The collision shapes of a level's parts. */
#ifndef TREAD_FORMATS_LEVEL_SHAPES_H
#define TREAD_FORMATS_LEVEL_SHAPES_H

#include "level/level.h"

/* Fills `shapes` with a Shape for each body of the part, or leaves the list empty after a failure.
 * A sheet of water depends on the rest of the level. */
bool tr_make_shapes(const TreadLevel *level, const TreadPart *part, List *shapes,
                    TreadError *error);

/* Returns the kind of body that a part with this role becomes, or 0 if it becomes no body. */
TreadKind tr_role_kind(TreadRole role);

#endif
