#include "collide/triangle_cache.h"

#include <string.h>

/* The table and the hits share one allocation. */
#define PAGE_BYTES (PAGE_FLOATS * sizeof(float) + PAGE_ROWS * sizeof(TriangleHit))

/* This many pages are enough for nearly any step. */
#define INITIAL_PAGES 3U

/* A step gathers fewer shapes than this, except in a heap of small bodies. */
#define INITIAL_SHAPES 64

bool tr_cache_create(TriangleCache *cache, const TreadAllocator *allocator) {
    return tr_cache_grow(cache, allocator, 0) &&
           tr_buffer_reserve(&cache->shapes, allocator, INITIAL_SHAPES, sizeof(ShapeInfo));
}

bool tr_cache_grow(TriangleCache *cache, const TreadAllocator *allocator, uint32_t more) {
    TriangleCache grown = *cache;
    grown.capacity = cache->capacity > 0 ? cache->capacity : (size_t)INITIAL_PAGES * PAGE_ROWS;
    while (!cache_has_room(&grown, more)) {
        grown.capacity *= 2;
    }
    const size_t pages = grown.capacity / PAGE_ROWS;
    grown.table = tr_allocate(allocator, pages, PAGE_BYTES);
    if (grown.table == NULL) {
        return false;
    }
    const size_t kept = cache->capacity / PAGE_ROWS * PAGE_FLOATS;
    if (kept > 0) {
        memcpy(grown.table, cache->table, kept * sizeof(float));
    }
    /* Kernels compute on unused rows too and discard the results, so those rows are initialised. */
    memset(grown.table + kept, 0, (pages * PAGE_FLOATS - kept) * sizeof(float));
    grown.hits = (TriangleHit *)(void *)(grown.table + pages * PAGE_FLOATS);
    tr_release(allocator, cache->table, cache->capacity / PAGE_ROWS, PAGE_BYTES);
    *cache = grown;
    return true;
}

void tr_cache_move_overflow(const TriangleCache *cache, uint32_t row, Column from, Column to) {
    for (Column column = from; column <= to; column++) {
        float *first = cache_value(cache, column, row - row % PAGE_ROWS);
        memcpy(first + PAGE_FLOATS, first + PAGE_ROWS, LANES * sizeof(float));
    }
}

void tr_cache_release(TriangleCache *cache, const TreadAllocator *allocator) {
    tr_release(allocator, cache->table, cache->capacity / PAGE_ROWS, PAGE_BYTES);
    tr_buffer_release(&cache->shapes, allocator);
}
