#include "text/text.h"

#include <stdlib.h>
#include <string.h>

bool tr_list_reserve(List *list, size_t capacity, size_t item_size, TreadError *error) {
    if (capacity > list->capacity) {
        void *grown =
            capacity <= SIZE_MAX / item_size ? realloc(list->items, capacity * item_size) : NULL;
        if (grown == NULL) {
            return FAIL(error, NO_MEMORY);
        }
        list->items = grown;
        list->capacity = capacity;
    }
    return true;
}

bool tr_list_append(List *list, const void *items, size_t count, size_t item_size,
                    TreadError *error) {
    if (count > list->capacity - list->count &&
        !tr_list_reserve(list, list->count + count + list->count / 2, item_size, error)) {
        return false;
    }
    if (count > 0) {
        memcpy((char *)list->items + list->count * item_size, items, count * item_size);
        list->count += count;
    }
    return true;
}
