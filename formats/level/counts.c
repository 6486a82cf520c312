/* Enforces the limits on the size of a level. */
#include "level/load_context.h"

bool tr_check_counts(uint64_t triangles, uint64_t vertices, uint64_t nodes, TreadError *error) {
    if (triangles > MAX_TRIANGLES) {
        return FAIL(error, "it has more than the limit of 20 million triangles");
    }
    if (vertices > MAX_VERTICES) {
        return FAIL(error, "it has more than the limit of 60 million vertices");
    }
    return nodes <= MAX_NODES ||
           FAIL(error, "it has more than the limit of 1 million nodes or objects");
}
