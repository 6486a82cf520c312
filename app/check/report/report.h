/* What a check found, and the three ways in which it is told. */
#ifndef TREAD_APP_CHECK_REPORT_REPORT_H
#define TREAD_APP_CHECK_REPORT_REPORT_H

#include "check/findings/findings.h"
#include "check/search/search.h"

typedef struct Report {
    const Settings *settings;
    const ReachGraph *graph;
    SearchOptions search_options;
    const char *folder;
    bool ignores[FINDING_KIND_COUNT];
    Findings findings;
    size_t unverified; /* faults that were met, but whose scripts did not show them */
} Report;

/* One sentence. */
typedef struct Sentence {
    char text[256];
} Sentence;

/* How many findings there are of each kind, how much was searched, and why it stopped. */
Sentence report_counts(const Report *report);
Sentence report_coverage(const Report *report);
const char *report_stop_reason(const Report *report);

void report_print(const Report *report);
bool report_write_json(const Report *report, FILE *file);
bool report_write_html(const Report *report, FILE *file);

#endif
