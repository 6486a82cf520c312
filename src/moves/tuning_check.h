/* Checking a tuning costs as much as a tenth of a step, so a query remembers the last tuning that
 * passed. */
#ifndef TREAD_MOVES_TUNING_CHECK_H
#define TREAD_MOVES_TUNING_CHECK_H

#include "base/status.h"
#include "collide/query.h"

#include <string.h>

/* Returns from the calling function if the tuning is NULL or fails `check`, which is its
 * controller's tread_*_check_tuning. */
#define CHECK_TUNING(query, tuning, check)                                                         \
    do {                                                                                           \
        _Static_assert(sizeof *(tuning) <= sizeof(query)->checked_tuning,                          \
                       "a query must have room to remember the tuning");                           \
        REQUIRE(tuning);                                                                           \
        if ((query)->tuning_check != (TuningCheck *)(check) ||                                     \
            !same_bytes((query)->checked_tuning, tuning, sizeof *(tuning))) {                      \
            TRY((check)(tuning));                                                                  \
            (query)->tuning_check = (TuningCheck *)(check);                                        \
            memcpy((query)->checked_tuning, tuning, sizeof *(tuning));                             \
        }                                                                                          \
    } while (0)

/* A tuning holds only doubles, so it has no padding. */
static inline bool same_bytes(const void *a, const void *b, size_t size) {
    return memcmp(a, b, size) == 0;
}

#endif
