#ifndef TREAD_BASE_MEMORY_H
#define TREAD_BASE_MEMORY_H

#include <tread/base.h>

/* Copies the caller's allocator to `chosen`, or the C library's if there is none. */
TreadStatus tr_choose_allocator(const TreadAllocator *given, TreadAllocator *chosen);

/* Room for `count` items, not cleared. NULL if that is refused or overflows. */
void *tr_allocate(const TreadAllocator *allocator, size_t count, size_t item_size);

/* `memory` may be NULL. */
void tr_release(const TreadAllocator *allocator, void *memory, size_t count, size_t item_size);

/* An array that grows. All zero is empty. */
typedef struct Buffer {
    void *items;
    size_t bytes;
} Buffer;

/* Makes room for `count` items, keeping those that it has. On failure it is unchanged. */
bool tr_buffer_reserve(Buffer *buffer, const TreadAllocator *allocator, size_t count,
                       size_t item_size);
void tr_buffer_release(Buffer *buffer, const TreadAllocator *allocator);

#endif
