/* Growable arrays. If memory runs out, the program exits with a message. */
#ifndef TREAD_APP_CHECK_UTIL_LIST_H
#define TREAD_APP_CHECK_UTIL_LIST_H

#include <stddef.h>

/* A list that is all zero is empty. Free `items` when done. */
#define LIST(Item)                                                                                 \
    struct {                                                                                       \
        __typeof__(Item) *items;                                                                   \
        size_t count, capacity;                                                                    \
    }

#define LIST_ADD(list, ...)                                                                        \
    ((list).items =                                                                                \
         grow_if_full((list).items, (list).count, &(list).capacity, sizeof *(list).items),         \
     (list).items[(list).count] = (__VA_ARGS__), (void)(list).count++)

/* Returns `items`, reallocated if there is no room for one more than `count`. */
void *grow_if_full(void *items, size_t count, size_t *capacity, size_t item_size);

/* Allocates zeroed memory for one item more than `count`, and never returns NULL. */
void *checked_calloc(size_t count, size_t item_size);

#endif
