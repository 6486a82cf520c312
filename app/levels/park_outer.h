/* The park's stations between the lap and the fence: moving platforms, one-way platforms and
 * volumes. */
#ifndef TREAD_APP_LEVELS_PARK_OUTER_H
#define TREAD_APP_LEVELS_PARK_OUTER_H

#include "levels/builder.h"

void build_outer_stations(Builder *builder);

#endif
