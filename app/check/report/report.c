/* Writes the report's sentences, and prints the summary. */
#include "check/report/report.h"
#include "check/findings/folder.h"
#include "cli/messages.h"

#include <string.h>

static const char *plural(size_t count) { return count == 1 ? "" : "s"; }

Sentence report_counts(const Report *report) {
    static const char *const nouns[] = {"fall", "trap", "unreachable goal"};
    Sentence sentence = {""};
    for (FindingKind kind = 0; kind < FINDING_KIND_COUNT; kind++) {
        size_t count = 0;
        for (size_t i = 0; i < report->findings.count; i++) {
            count += report->findings.items[i].kind == kind;
        }
        const size_t used = strlen(sentence.text);
        const char *end = kind + 1 < FINDING_KIND_COUNT ? ", " : ".";
        if (report->ignores[kind]) {
            snprintf(sentence.text + used, sizeof sentence.text - used, "%ss ignored%s",
                     nouns[kind], end);
        } else {
            snprintf(sentence.text + used, sizeof sentence.text - used, "%zu %s%s%s", count,
                     nouns[kind], plural(count), end);
        }
    }
    return sentence;
}

Sentence report_coverage(const Report *report) {
    const ReachGraph *graph = report->graph;
    Sentence sentence;
    snprintf(
        sentence.text, sizeof sentence.text,
        "Searched %zu place%s over about %.0f square metres, with %llu run%s: %.1f hours of play.",
        graph->places.count, plural(graph->places.count), graph_area(graph),
        (unsigned long long)graph->runs, plural(graph->runs),
        (double)graph->ticks / graph->setup->hz / 3600);
    return sentence;
}

const char *report_stop_reason(const Report *report) {
    switch (report->graph->stop) {
    case STOP_INTERRUPTED:
        return "The search was interrupted, so it is incomplete, and goals were not judged.";
    case STOP_BUDGET:
        return "The budget ran out, so the search is incomplete; a larger --budget goes further.";
    default:
        return report->graph->places.count > 0
                   ? "The search went on until it found no new ground."
                   : "The spawn is over nothing, so there was no ground to search.";
    }
}

const char *preposition_of(const Finding *finding) {
    if (finding->kind == FINDING_FALL) {
        return "from";
    }
    return finding->part->role == TREAD_ROLE_WATER ? "in" : "on";
}

uint32_t kind_color(FindingKind kind) {
    static const uint32_t colors[FINDING_KIND_COUNT] = {0xD3222A, 0xB85C00, 0x7B3FC4};
    return colors[kind];
}

static void print_finding(const Report *report, const Finding *finding) {
    printf("%s at %.2f,%.2f,%.2f", kind_name(finding->kind), finding->position.x,
           finding->position.y, finding->position.z);
    if (finding->goal == NULL && finding->part != NULL) {
        printf(" %s '", preposition_of(finding));
        print_text(finding->part->name);
        putchar('\'');
    }
    fputs(": ", stdout);
    print_line(finding->goal != NULL ? finding->goal->part->name
                                     : path_in(report->folder, finding->script).text);
    if (finding->is_on_surround) {
        puts("  " SURROUND_ADVICE);
    }
}

void report_print(const Report *report) {
    for (size_t i = 0; i < report->findings.count; i++) {
        print_finding(report, &report->findings.items[i]);
    }
    printf("%s\n%s\n%s\nReport: ", report_counts(report).text, report_coverage(report).text,
           report_stop_reason(report));
    print_line(path_in(report->folder, "report.html").text);
    if (report->findings.count > 0) {
        fputs("Markers to import over the level: ", stdout);
        print_line(path_in(report->folder, MARKERS_FILE).text);
    }
}
