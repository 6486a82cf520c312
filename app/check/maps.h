/* The report's maps, as SVG for an HTML page whose style sheet colours them. */
#ifndef TREAD_APP_CHECK_MAPS_H
#define TREAD_APP_CHECK_MAPS_H

#include "check/floors.h"
#include "check/verdict.h"

bool map_floor(FILE *file, const Verdict *verdict, const Floors *floors, size_t floor);

/* The ground round one finding, with the end of its script's path. */
bool map_finding(FILE *file, const Verdict *verdict, size_t index);

#endif
