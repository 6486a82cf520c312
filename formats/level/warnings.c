/* The warnings that loading a level gives. */
#include "level/load_context.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

#define MAX_WARNING_BYTES 512

/* Instances repeat their warnings. Only this many of the latest are compared, to bound the time. */
#define REPEAT_WINDOW 64

static bool is_repeat(const List *warnings, const char *text) {
    for (size_t back = 1; back <= warnings->count && back <= REPEAT_WINDOW; back++) {
        if (strcmp(((char **)warnings->items)[warnings->count - back], text) == 0) {
            return true;
        }
    }
    return false;
}

bool tr_warn(const LoadContext *load, const char *format, ...) {
    char text[MAX_WARNING_BYTES];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    if (is_repeat(&load->level->warnings, text)) {
        return true;
    }
    const size_t size = strlen(text) + 1;
    char *copy = malloc(size);
    if (copy == NULL || !tr_list_append(&load->level->warnings, &copy, 1, sizeof copy, NULL)) {
        free(copy);
        return FAIL(load->error, NO_MEMORY);
    }
    memcpy(copy, text, size);
    return true;
}

const char *tread_level_warning(const TreadLevel *level, size_t index) {
    return level != NULL && index < level->warnings.count ? ((char **)level->warnings.items)[index]
                                                          : NULL;
}
