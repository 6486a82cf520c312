#include "collide/triangle_cache.h"

#include <string.h>

/* The table and the findings share one allocation. */
#define PAGE_BYTES (PAGE_CELLS * sizeof(float) + PAGE_ROWS * sizeof(TriangleHit))

/* Enough for nearly any step. */
#define FIRST_PAGES 3U

/* More than a step meets outside heaps of small bodies. */
#define FIRST_SHAPES 64

bool tr_cache_create(TriangleCache *cache, const TreadAllocator *allocator) {
    return tr_cache_grow(cache, allocator, 0) &&
           tr_buffer_reserve(&cache->shapes, allocator, FIRST_SHAPES, sizeof(ShapeInfo));
}

bool tr_cache_grow(TriangleCache *cache, const TreadAllocator *allocator, uint32_t more) {
    TriangleCache grown = *cache;
    grown.capacity = cache->capacity > 0 ? cache->capacity : (size_t)FIRST_PAGES * PAGE_ROWS;
    while (!cache_has_room(&grown, more)) {
        grown.capacity *= 2;
    }
    const size_t pages = grown.capacity / PAGE_ROWS;
    grown.table = tr_allocate(allocator, pages, PAGE_BYTES);
    if (grown.table == NULL) {
        return false;
    }
    const size_t kept = cache->capacity / PAGE_ROWS * PAGE_CELLS;
    if (kept > 0) {
        memcpy(grown.table, cache->table, kept * sizeof(float));
    }
    /* A kernel computes on the unused lanes of a batch too, and discards them. */
    memset(grown.table + kept, 0, (pages * PAGE_CELLS - kept) * sizeof(float));
    grown.hits = (TriangleHit *)(void *)(grown.table + pages * PAGE_CELLS);
    tr_release(allocator, cache->table, cache->capacity / PAGE_ROWS, PAGE_BYTES);
    *cache = grown;
    return true;
}

void tr_cache_carry(const TriangleCache *cache, uint32_t row, Column from, Column to) {
    for (Column column = from; column <= to; column++) {
        float *first = cache_cell(cache, column, row - row % PAGE_ROWS);
        memcpy(first + PAGE_CELLS, first + PAGE_ROWS, LANES * sizeof(float));
    }
}

void tr_cache_release(TriangleCache *cache, const TreadAllocator *allocator) {
    tr_release(allocator, cache->table, cache->capacity / PAGE_ROWS, PAGE_BYTES);
    tr_buffer_release(&cache->shapes, allocator);
}
