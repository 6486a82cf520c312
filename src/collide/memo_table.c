#include "collide/memo_table.h"

/* The memo takes up to 1.3 MB. */
#define FIRST_SLOTS 4U
#define MAX_SLOTS 512U

/* Replaces the slots with empty ones, unless memory runs out. */
static bool resize(Memo *memo, size_t count, const TreadAllocator *allocator) {
    MemoSlot *slots = tr_allocate(allocator, count, sizeof *slots);
    if (slots == NULL) {
        return false;
    }
    for (size_t i = 0; i < count; i++) {
        slots[i].state = NULL;
    }
    tr_memo_release(memo, allocator);
    memo->slots = slots;
    memo->count = count;
    return true;
}

bool tr_memo_create(Memo *memo, const TreadAllocator *allocator) {
    return resize(memo, FIRST_SLOTS, allocator);
}

void tr_memo_release(Memo *memo, const TreadAllocator *allocator) {
    tr_release(allocator, memo->slots, memo->count, sizeof *memo->slots);
}

void tr_memo_grow(Memo *memo, const TreadAllocator *allocator) {
    if (memo->count < MAX_SLOTS) {
        (void)resize(memo, 2 * memo->count, allocator); /* A small memo is only slower. */
    }
}
