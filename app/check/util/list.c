#include "check/util/list.h"
#include "cli/messages.h"

#include <stdio.h>
#include <stdlib.h>

/* Any thread may call this function, so it avoids the shared message buffer and the exit
 * handlers. */
static void *exit_if_null(void *memory) {
    if (memory == NULL) {
        fputs("tread: out of memory; give a smaller --budget\n", stderr);
        _Exit(EXIT_BAD_INPUT);
    }
    return memory;
}

void *grow_if_full(void *items, size_t count, size_t *capacity, size_t item_size) {
    if (count < *capacity) {
        return items;
    }
    *capacity = count + count / 2 + 16;
    return exit_if_null(realloc(items, *capacity * item_size));
}

void *checked_calloc(size_t count, size_t item_size) {
    return exit_if_null(calloc(count + 1, item_size));
}
