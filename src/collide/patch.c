#include "collide/patch.h"

#include <string.h>

/* The table and the findings share one allocation. */
#define PAGE_BYTES (PAGE_CELLS * sizeof(float) + PAGE_ROWS * sizeof(Finding))

/* Enough for nearly any step. */
#define FIRST_PAGES 3U

/* More than a step meets outside heaps of small bodies. */
#define FIRST_PIECES 64

bool tr_patch_create(Patch *patch, const TreadAllocator *allocator) {
    return tr_patch_grow(patch, allocator, 0) &&
           tr_buffer_reserve(&patch->pieces, allocator, FIRST_PIECES, sizeof(Piece));
}

bool tr_patch_grow(Patch *patch, const TreadAllocator *allocator, uint32_t more) {
    Patch grown = *patch;
    grown.capacity = patch->capacity > 0 ? patch->capacity : (size_t)FIRST_PAGES * PAGE_ROWS;
    while (!patch_has_room(&grown, more)) {
        grown.capacity *= 2;
    }
    const size_t pages = grown.capacity / PAGE_ROWS;
    grown.table = tr_allocate(allocator, pages, PAGE_BYTES);
    if (grown.table == NULL) {
        return false;
    }
    const size_t kept = patch->capacity / PAGE_ROWS * PAGE_CELLS;
    if (kept > 0) {
        memcpy(grown.table, patch->table, kept * sizeof(float));
    }
    /* A kernel computes on the unused lanes of a batch too, and discards them. */
    memset(grown.table + kept, 0, (pages * PAGE_CELLS - kept) * sizeof(float));
    grown.findings = (Finding *)(void *)(grown.table + pages * PAGE_CELLS);
    tr_release(allocator, patch->table, patch->capacity / PAGE_ROWS, PAGE_BYTES);
    *patch = grown;
    return true;
}

void tr_patch_carry(const Patch *patch, uint32_t row, Column from, Column to) {
    for (Column column = from; column <= to; column++) {
        float *first = patch_cell(patch, column, row - row % PAGE_ROWS);
        memcpy(first + PAGE_CELLS, first + PAGE_ROWS, LANES * sizeof(float));
    }
}

void tr_patch_release(Patch *patch, const TreadAllocator *allocator) {
    tr_release(allocator, patch->table, patch->capacity / PAGE_ROWS, PAGE_BYTES);
    tr_buffer_release(&patch->pieces, allocator);
}
