/* Helpers that run `tread check` and read its report. */
#ifndef TREAD_TESTS_CHECK_REPORT_H
#define TREAD_TESTS_CHECK_REPORT_H

#include "level_writer.h"

#define MAX_FINDINGS 64

typedef struct Finding {
    char kind[16], script[32], name[128], object[128];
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

/* Runs `tread check` on a level, with "out" as its output folder. The exit status must agree with
 * the findings, and `tread sim` must reproduce each fall and trap. */
Report check_level(const char *level, const char *options);

/* Ends the level that is being written, and calls check_level on it. */
Report check_written_level(LevelWriter *writer, const char *options);

/* Returns the finding of a kind within `reach` metres of a point. There must be exactly one. */
const Finding *finding_near(const Report *report, const char *kind, TreadVec3 point, double reach);

#endif
