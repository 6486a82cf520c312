/* Lists a query's results in order of id without allocating. The query runs once for each batch,
 * and a batch keeps the lowest ids that no earlier batch held. */
#ifndef TREAD_WORLD_SORTED_BATCH_H
#define TREAD_WORLD_SORTED_BATCH_H

#include <string.h>
#include <tread/scene.h>

#define SORTED_BATCH_SIZE 128
#define LONG_BATCH_SIZE 16

typedef struct SortedEntry {
    TreadBodyId id;
    uint64_t handle; /* A physics engine's handle. It orders the entries that share an id. */
    const void *item;
} SortedEntry;

static inline bool entry_precedes(const SortedEntry *a, const SortedEntry *b) {
    return a->id != b->id ? a->id < b->id : a->handle < b->handle;
}

typedef struct SortedBatch {
    SortedEntry previous_last; /* The last entry of the previous batch. */
    size_t count;
    SortedEntry entries[SORTED_BATCH_SIZE];
} SortedBatch;

static inline void sorted_batch_begin(SortedBatch *batch) {
    batch->previous_last = (SortedEntry){TREAD_NO_BODY, 0, NULL};
    batch->count = 0;
}

/* In a long batch, a binary search and one move are quicker than shifting entries one by one. */
static inline void insert_in_long_batch(SortedBatch *batch, SortedEntry entry) {
    if (batch->count == SORTED_BATCH_SIZE) {
        if (!entry_precedes(&entry, &batch->entries[SORTED_BATCH_SIZE - 1])) {
            return;
        }
        batch->count--;
    }
    size_t low = 0;
    for (size_t high = batch->count; low < high;) {
        const size_t middle = (low + high) / 2;
        if (entry_precedes(&entry, &batch->entries[middle])) {
            high = middle;
        } else {
            low = middle + 1;
        }
    }
    memmove(&batch->entries[low + 1], &batch->entries[low], (batch->count++ - low) * sizeof entry);
    batch->entries[low] = entry;
}

/* Inserts an entry in order, unless an earlier batch held it or it falls beyond the end of this
 * batch. */
static inline void sorted_batch_add(SortedBatch *batch, SortedEntry entry) {
    if (!entry_precedes(&batch->previous_last, &entry)) {
        return;
    }
    if (batch->count >= LONG_BATCH_SIZE) {
        insert_in_long_batch(batch, entry);
        return;
    }
    size_t index = batch->count++;
    for (; index > 0 && entry_precedes(&entry, &batch->entries[index - 1]); index--) {
        batch->entries[index] = batch->entries[index - 1];
    }
    batch->entries[index] = entry;
}

static inline bool sorted_batch_has(const SortedBatch *batch, const SortedEntry *entry) {
    for (size_t i = 0; i < batch->count; i++) {
        if (batch->entries[i].id == entry->id && batch->entries[i].handle == entry->handle) {
            return true;
        }
    }
    return false;
}

/* If the batch is full, starts the next batch and returns true. The query must then run again. */
static inline bool sorted_batch_next(SortedBatch *batch) {
    if (batch->count < SORTED_BATCH_SIZE) {
        return false;
    }
    batch->previous_last = batch->entries[SORTED_BATCH_SIZE - 1];
    batch->count = 0;
    return true;
}

#endif
