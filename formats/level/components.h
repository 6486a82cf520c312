/* The connected components of a part, whose triangles share corners. */
#ifndef TREAD_FORMATS_LEVEL_COMPONENTS_H
#define TREAD_FORMATS_LEVEL_COMPONENTS_H

#include "text/text.h"

#include <tread/level.h>

/* Returns a hash of a corner's three floats. */
uint64_t tr_corner_hash(const float *corner);

/* Fills `labels` with the lowest triangle index in each triangle's component. */
bool tr_label_components(const TreadPart *part, uint32_t *labels, TreadError *error);

#endif
