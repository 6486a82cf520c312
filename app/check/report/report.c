/* The verdict in words, and the summary. */
#include "check/report/report.h"
#include "check/findings/folder.h"
#include "cli/messages.h"

#include <string.h>

static const char *plural(size_t count) { return count == 1 ? "" : "s"; }

Words verdict_tally(const Verdict *verdict) {
    static const char *const nouns[] = {"fall", "trap", "unreachable goal"};
    Words words = {""};
    for (Kind kind = 0; kind < KIND_COUNT; kind++) {
        size_t count = 0;
        for (size_t i = 0; i < verdict->findings.count; i++) {
            count += verdict->findings.items[i].kind == kind;
        }
        const size_t used = strlen(words.text);
        const char *end = kind + 1 < KIND_COUNT ? ", " : ".";
        if (verdict->ignores[kind]) {
            snprintf(words.text + used, sizeof words.text - used, "%ss ignored%s", nouns[kind],
                     end);
        } else {
            snprintf(words.text + used, sizeof words.text - used, "%zu %s%s%s", count, nouns[kind],
                     plural(count), end);
        }
    }
    return words;
}

Words verdict_coverage(const Verdict *verdict) {
    const Survey *survey = verdict->survey;
    Words words;
    snprintf(
        words.text, sizeof words.text,
        "Searched %zu place%s over about %.0f square metres, with %llu run%s: %.1f hours of play.",
        survey->places.count, plural(survey->places.count), survey_area(survey),
        (unsigned long long)survey->runs, plural(survey->runs),
        (double)survey->ticks / survey->site->hz / 3600);
    return words;
}

const char *verdict_stop(const Verdict *verdict) {
    switch (verdict->survey->stop) {
    case STOP_INTERRUPTED:
        return "The search was interrupted, so it is incomplete, and goals were not judged.";
    case STOP_BUDGET:
        return "The budget ran out, so the search is incomplete; a larger --budget goes further.";
    default:
        return verdict->survey->places.count > 0
                   ? "The search went on until it found no new ground."
                   : "The spawn is over nothing, so there was no ground to search.";
    }
}

void verdict_print(const Verdict *verdict) {
    for (size_t i = 0; i < verdict->findings.count; i++) {
        const Finding *finding = &verdict->findings.items[i];
        printf("%s at %.2f,%.2f,%.2f: ", kind_name(finding->kind), finding->position.x,
               finding->position.y, finding->position.z);
        print_line(finding->goal != NULL ? finding->goal->part->name
                                         : path_in(verdict->folder, finding->script).text);
    }
    printf("%s\n%s\n%s\nReport: ", verdict_tally(verdict).text, verdict_coverage(verdict).text,
           verdict_stop(verdict));
    print_line(path_in(verdict->folder, "report.html").text);
}
