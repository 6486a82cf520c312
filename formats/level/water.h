/* Gives a flat sheet of water its depth. It reaches down to the first floor beneath it. */
#ifndef TREAD_FORMATS_LEVEL_WATER_H
#define TREAD_FORMATS_LEVEL_WATER_H

#include "text/text.h"

#include <tread/level.h>

/* Appends TreadBoxes that hold the water under a sheet. There is only one, unless the water beside
 * a room would otherwise flood it. */
bool tr_find_water_prisms(const TreadLevel *level, const TreadPart *sheet, List *prisms,
                          TreadError *error);

/* Appends the floats of the points whose hull is the water in one box, relative to the sheet's
 * position. */
bool tr_water_prism_points(const TreadPart *sheet, const TreadBox *prism, List *points,
                           TreadError *error);

#endif
