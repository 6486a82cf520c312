/* A call that fails must change nothing. Each call that changes a state copies the whole of it
 * first, and ends through this macro. */
#ifndef TREAD_BASE_UNDO_H
#define TREAD_BASE_UNDO_H

#include <string.h>
#include <tread/base.h>

static inline TreadStatus restore_on_failure(void *state, const void *before, size_t size,
                                             TreadStatus status) {
    if (status.code != TREAD_OK) {
        memcpy(state, before, size);
    }
    return status;
}

/* Evaluates `work`, puts `*before` back in `*state` if it failed, and gives its status. */
#define UNDO_IF_FAILED(state, before, work) restore_on_failure(state, before, sizeof *(state), work)

#endif
