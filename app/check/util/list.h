/* Arrays that grow. If memory runs out, the program ends with a message. */
#ifndef TREAD_APP_CHECK_UTIL_LIST_H
#define TREAD_APP_CHECK_UTIL_LIST_H

#include <stddef.h>

/* All zero is empty; free `items` when done. */
#define LIST(Item)                                                                                 \
    struct {                                                                                       \
        __typeof__(Item) *items;                                                                   \
        size_t count, capacity;                                                                    \
    }

#define LIST_ADD(list, ...)                                                                        \
    ((list).items =                                                                                \
         grow_if_full((list).items, (list).count, &(list).capacity, sizeof *(list).items),         \
     (list).items[(list).count] = (__VA_ARGS__), (void)(list).count++)

/* The items, with room for one more than `count`. */
void *grow_if_full(void *items, size_t count, size_t *capacity, size_t item_size);

/* As calloc, but never NULL. */
void *checked_calloc(size_t count, size_t item_size);

#endif
