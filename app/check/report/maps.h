/* Draws the report's maps as SVG. The HTML page's style sheet gives them their colours. */
#ifndef TREAD_APP_CHECK_REPORT_MAPS_H
#define TREAD_APP_CHECK_REPORT_MAPS_H

#include "check/report/floors.h"
#include "check/report/report.h"

bool map_floor(FILE *file, const Report *report, const Floors *floors, size_t floor);

/* Draws the ground around one finding, with the end of its script's path. */
bool map_finding(FILE *file, const Report *report, size_t index);

#endif
