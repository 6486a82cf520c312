/* ASan maps and unmaps each large block, which would take half of a run's time. So freed blocks of
 * a query's caches are poisoned, and are kept for the next request of the same size. */
#include "calls.h"

#include <sanitizer/asan_interface.h>
#include <stdlib.h>

#define LARGE_BYTES 100000
#define POOL_BLOCKS 16

static void *blocks[POOL_BLOCKS];
static size_t block_count, block_size;

void *pool_allocate(void *context, size_t size) {
    (void)context;
    if (size != block_size || block_count == 0) {
        return malloc(size);
    }
    void *block = blocks[--block_count];
    blocks[block_count] = NULL;
    ASAN_UNPOISON_MEMORY_REGION(block, size);
    return block;
}

void pool_release(void *context, void *memory, size_t size) {
    (void)context;
    block_size = block_size == 0 && size >= LARGE_BYTES ? size : block_size;
    if (size != block_size || block_count == POOL_BLOCKS) {
        free(memory);
        return;
    }
    ASAN_POISON_MEMORY_REGION(memory, size);
    blocks[block_count++] = memory;
}
