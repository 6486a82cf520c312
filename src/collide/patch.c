#include "collide/patch.h"

#include <string.h>

/* The table and the findings share one allocation. */
#define ROW_BYTES (COLUMN_COUNT * sizeof(float) + sizeof(Finding))

/* Enough for nearly any step. It is no power of two, so that columns fall in different cache sets.
 */
#define FIRST_STRIDE 528U

/* More than a step meets outside heaps of small bodies. */
#define FIRST_PIECES 64

bool tr_patch_create(Patch *patch, const TreadAllocator *allocator) {
    return tr_patch_grow(patch, allocator, 0) &&
           tr_buffer_reserve(&patch->pieces, allocator, FIRST_PIECES, sizeof(Piece));
}

bool tr_patch_grow(Patch *patch, const TreadAllocator *allocator, uint32_t more) {
    Patch grown = *patch;
    grown.stride = patch->stride > 0 ? patch->stride : FIRST_STRIDE;
    while (!patch_has_room(&grown, more)) {
        grown.stride *= 2;
    }
    grown.table = tr_allocate(allocator, grown.stride, ROW_BYTES);
    if (grown.table == NULL) {
        return false;
    }
    grown.findings = (Finding *)(void *)patch_cell(&grown, COLUMN_COUNT, 0);
    for (Column column = 0; column < GATHERED_COLUMNS && patch->count > 0; column++) {
        memcpy(patch_cell(&grown, column, 0), patch_cell(patch, column, 0),
               patch->count * sizeof(float));
    }
    tr_release(allocator, patch->table, patch->stride, ROW_BYTES);
    *patch = grown;
    return true;
}

void tr_patch_release(Patch *patch, const TreadAllocator *allocator) {
    tr_release(allocator, patch->table, patch->stride, ROW_BYTES);
    tr_buffer_release(&patch->pieces, allocator);
}
