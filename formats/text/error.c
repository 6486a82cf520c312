#include "text/text.h"

#include <stdarg.h>
#include <stdio.h>

void tr_error_set(TreadError *error, const char *format, ...) {
    if (error != NULL) {
        va_list arguments;
        va_start(arguments, format);
        vsnprintf(error->message, sizeof error->message, format, arguments);
        va_end(arguments);
    }
}

void tr_error_prefix(TreadError *error, const char *format, ...) {
    if (error != NULL) {
        /* The prefix gets at most half the message, so that a long path cannot crowd out the
         * cause. */
        char prefix[sizeof error->message / 2];
        va_list arguments;
        va_start(arguments, format);
        vsnprintf(prefix, sizeof prefix, format, arguments);
        va_end(arguments);
        const TreadError cause = *error;
        tr_error_set(error, "%s: %s", prefix, cause.message);
    }
}
