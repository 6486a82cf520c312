#include "check/findings/findings.h"
#include "check/util/distances.h"

#include <stdlib.h>
#include <string.h>

const char *kind_name(FindingKind kind) {
    static const char *const names[] = {"fall", "trap", "unreachable"};
    return names[kind];
}

void find_unreachable(const ReachGraph *graph, const ReachGraph *without_props,
                      Findings *findings) {
    for (size_t i = 0; i < graph->setup->goals.count; i++) {
        const Goal *goal = &graph->setup->goals.items[i];
        if (!graph->touched_goals[i] &&
            (without_props == NULL || !without_props->touched_goals[i])) {
            LIST_ADD(*findings, (Finding){FINDING_UNREACHABLE, box_centre(goal->box), NO_INDEX,
                                          .goal = goal, .part = goal->part});
        }
    }
}

void findings_remove(Findings *findings, size_t index) {
    Finding *finding = &findings->items[index];
    free(finding->edge_points.items);
    free(finding->sequence.items);
    free(finding->path.items);
    memmove(finding, finding + 1, (--findings->count - index) * sizeof *finding);
}

void findings_release(Findings *findings) {
    while (findings->count > 0) {
        findings_remove(findings, findings->count - 1);
    }
    free(findings->items);
}
