#include "check/findings/findings.h"
#include "check/util/distances.h"

#include <stdlib.h>
#include <string.h>

const char *kind_name(Kind kind) {
    static const char *const names[] = {"fall", "trap", "unreachable"};
    return names[kind];
}

void find_unreachable(const Survey *survey, const Survey *cleared, Findings *findings) {
    for (size_t i = 0; i < survey->site->goals.count; i++) {
        const Goal *goal = &survey->site->goals.items[i];
        if (!survey->touched[i] && (cleared == NULL || !cleared->touched[i])) {
            LIST_ADD(*findings,
                     (Finding){KIND_UNREACHABLE, box_centre(goal->box), NONE, .goal = goal});
        }
    }
}

void findings_remove(Findings *findings, size_t index) {
    Finding *finding = &findings->items[index];
    free(finding->rim.items);
    free(finding->route.items);
    free(finding->path.items);
    memmove(finding, finding + 1, (--findings->count - index) * sizeof *finding);
}

void findings_release(Findings *findings) {
    while (findings->count > 0) {
        findings_remove(findings, findings->count - 1);
    }
    free(findings->items);
}
