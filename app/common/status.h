/* Helpers for chaining calls that return a TreadStatus. */
#ifndef TREAD_APP_COMMON_STATUS_H
#define TREAD_APP_COMMON_STATUS_H

#include <stdio.h>
#include <tread/base.h>
#include <tread/text.h>

static inline TreadStatus status_ok(void) { return (TreadStatus){TREAD_OK, 0, ""}; }

/* Evaluates `next` only if `status` is a success. `status` must be a variable. */
#define THEN(status, next) ((status).code == TREAD_OK ? (next) : (status))

/* Returns whether the status is a success. A failure's message is copied to `error`. */
static inline bool succeeded(TreadStatus status, TreadError *error) {
    if (status.code != TREAD_OK) {
        snprintf(error->message, sizeof error->message, "%s", status.message);
    }
    return status.code == TREAD_OK;
}

#endif
