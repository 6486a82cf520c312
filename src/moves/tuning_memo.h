/* Checking a tuning costs as much as a tenth of a step, so a query remembers the last that passed.
 */
#ifndef TREAD_MOVES_TUNING_MEMO_H
#define TREAD_MOVES_TUNING_MEMO_H

#include "collide/query.h"

#include <string.h>

/* `kind` is any address that is the controller's own. */
static inline bool tuning_has_passed(const TreadQuery *query, const void *kind, const void *tuning,
                                     size_t size) {
    return query->checked_by == kind && memcmp(query->checked, tuning, size) == 0;
}

static inline void note_tuning_passed(TreadQuery *query, const void *kind, const void *tuning,
                                      size_t size) {
    query->checked_by = kind;
    memcpy(query->checked, tuning, size);
}

#endif
