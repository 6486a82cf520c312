/* Finds names that were probably meant to be import hints, but are not. */
#ifndef TREAD_FORMATS_LEVEL_NAMES_NEAR_MISS_H
#define TREAD_FORMATS_LEVEL_NAMES_NEAR_MISS_H

#include "level/load_context.h"

/* Adds a warning with the right spelling if a solid node's name is a near miss. */
bool tr_warn_of_near_miss(const LoadContext *load, const TreadPart *part);

#endif
