/* Allocation through the caller's allocator, and growable arrays. */
#ifndef TREAD_BASE_MEMORY_H
#define TREAD_BASE_MEMORY_H

#include <tread/base.h>

/* Copies the caller's allocator to `chosen`, or the C library's if there is none. */
TreadStatus tr_choose_allocator(const TreadAllocator *given, TreadAllocator *chosen);

/* Allocates `count` items, uninitialised. Returns NULL if the allocator refuses or the size
 * overflows. */
void *tr_allocate(const TreadAllocator *allocator, size_t count, size_t item_size);

/* Frees what tr_allocate returned, given the same count and size. `memory` may be NULL. */
void tr_release(const TreadAllocator *allocator, void *memory, size_t count, size_t item_size);

/* A growable array. A zeroed buffer is empty. */
typedef struct Buffer {
    void *items;
    size_t bytes;
} Buffer;

/* Makes room for `count` items, and keeps the present ones. On failure the buffer is unchanged. */
bool tr_buffer_reserve(Buffer *buffer, const TreadAllocator *allocator, size_t count,
                       size_t item_size);
void tr_buffer_release(Buffer *buffer, const TreadAllocator *allocator);

#endif
