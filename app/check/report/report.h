/* The result of a check, and its outputs: a printed summary, JSON, HTML and glTF markers. */
#ifndef TREAD_APP_CHECK_REPORT_REPORT_H
#define TREAD_APP_CHECK_REPORT_REPORT_H

#include "check/findings/findings.h"
#include "check/search/search.h"

#define MARKERS_FILE "report-markers.glb"

#define SURROUND_ADVICE                                                                            \
    "That object surrounds the whole level. If it is a skybox, the player has fallen out: end "    \
    "its name with -nocol, and check again."

typedef struct Report {
    const Settings *settings;
    const ReachGraph *graph;
    SearchOptions search_options;
    const char *folder;
    bool ignores[FINDING_KIND_COUNT];
    Findings findings;
    bool *is_trapped; /* For each place, the result of mark_trapped. */
    /* The number of findings that were dropped because their scripts did not replay. */
    size_t unverified;
} Report;

/* The text of one sentence, returned by value. */
typedef struct Sentence {
    char text[256];
} Sentence;

/* These return the summary's sentences: the count of each kind of finding, how much was searched,
 * and why the search stopped. */
Sentence report_counts(const Report *report);
Sentence report_coverage(const Report *report);
const char *report_stop_reason(const Report *report);

/* Returns the word that links a fall or a trap to the name of its part, which must not be NULL. */
const char *preposition_of(const Finding *finding);

/* Returns the colour that stands for a kind of finding, as sRGB 0xRRGGBB. */
uint32_t kind_color(FindingKind kind);

void report_print(const Report *report);
bool report_write_json(const Report *report, FILE *file);
bool report_write_html(const Report *report, FILE *file);
bool report_write_markers(const Report *report, FILE *file);

#endif
