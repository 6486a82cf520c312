#include "base/memory.h"
#include "base/status.h"

#include <stdlib.h>
#include <string.h>

static void *system_allocate(void *context, size_t size) {
    (void)context;
    return malloc(size);
}

static void system_release(void *context, void *memory, size_t size) {
    (void)context;
    (void)size;
    free(memory);
}

TreadStatus tr_choose_allocator(const TreadAllocator *given, TreadAllocator *chosen) {
    if (given != NULL && (given->allocate == NULL || given->release == NULL)) {
        return failure(TREAD_NULL_ARGUMENT, "an allocator needs both allocate and release");
    }
    *chosen = given != NULL ? *given : (TreadAllocator){system_allocate, system_release, NULL};
    return success();
}

/* The size is never 0, since an allocator may answer that with NULL. */
static size_t bytes_for(size_t count, size_t item_size) {
    return count > 0 ? count * item_size : 1;
}

void *tr_allocate(const TreadAllocator *allocator, size_t count, size_t item_size) {
    if (count > SIZE_MAX / item_size) {
        return NULL;
    }
    return allocator->allocate(allocator->context, bytes_for(count, item_size));
}

void tr_release(const TreadAllocator *allocator, void *memory, size_t count, size_t item_size) {
    if (memory != NULL) {
        allocator->release(allocator->context, memory, bytes_for(count, item_size));
    }
}

bool tr_buffer_reserve(Buffer *buffer, const TreadAllocator *allocator, size_t count,
                       size_t item_size) {
    if (count <= buffer->bytes / item_size) {
        return true;
    }
    const size_t doubled = 2 * (buffer->bytes / item_size);
    const size_t capacity = count > doubled ? count : doubled;
    void *items = tr_allocate(allocator, capacity, item_size);
    if (items == NULL) {
        return false;
    }
    if (buffer->items != NULL) {
        memcpy(items, buffer->items, buffer->bytes);
    }
    tr_buffer_release(buffer, allocator);
    *buffer = (Buffer){items, capacity * item_size};
    return true;
}

void tr_buffer_release(Buffer *buffer, const TreadAllocator *allocator) {
    tr_release(allocator, buffer->items, buffer->bytes, 1);
    *buffer = (Buffer){0};
}
