/* Running `tread check`, and reading its report. */
#ifndef TREAD_TESTS_CHECK_REPORT_H
#define TREAD_TESTS_CHECK_REPORT_H

#include "level_writer.h"

#define MAX_FINDINGS 64

typedef struct Finding {
    char kind[16], script[32], name[128];
    TreadVec3 position;
} Finding;

typedef struct Report {
    Finding findings[MAX_FINDINGS];
    size_t count;
    char stop[16];
    double runs, places;
} Report;

/* Reads a folder's report.json. */
Report read_report(const char *folder);

/* Checks a level into the folder "out". The exit status must agree with the findings, and
 * `tread sim` must bear each of them out. */
Report check_level(const char *level, const char *options);

/* Ends the layout, and does the same for it. */
Report check_written_level(LevelWriter *writer, const char *options);

/* There must be just one of the kind within `reach` of the point. */
const Finding *finding_near(const Report *report, const char *kind, TreadVec3 point, double reach);

#endif
