/* What a check found, and the three ways in which it is told. */
#ifndef TREAD_APP_CHECK_REPORT_REPORT_H
#define TREAD_APP_CHECK_REPORT_REPORT_H

#include "check/findings/findings.h"
#include "check/search/search.h"

typedef struct Verdict {
    const Settings *settings;
    const Survey *survey;
    Effort effort;
    const char *folder;
    bool ignores[KIND_COUNT];
    Findings findings;
    size_t unproven; /* faults that were met, but whose scripts did not show them */
} Verdict;

/* One sentence. */
typedef struct Words {
    char text[256];
} Words;

/* How many findings there are of each kind, how much was searched, and why it stopped. */
Words verdict_tally(const Verdict *verdict);
Words verdict_coverage(const Verdict *verdict);
const char *verdict_stop(const Verdict *verdict);

void verdict_print(const Verdict *verdict);
bool verdict_write_json(const Verdict *verdict, FILE *file);
bool verdict_write_html(const Verdict *verdict, FILE *file);

#endif
