/* Giving things in order of id without allocating: each round of a search keeps the lowest ids that
 * earlier rounds have not given. */
#ifndef TREAD_WORLD_ROUND_H
#define TREAD_WORLD_ROUND_H

#include <tread/scene.h>

#define ROUND_SIZE 128

typedef struct Entry {
    TreadBodyId id;
    uint64_t part; /* orders the entries that share an id */
    const void *item;
} Entry;

static inline bool entry_precedes(const Entry *a, const Entry *b) {
    return a->id != b->id ? a->id < b->id : a->part < b->part;
}

typedef struct Round {
    Entry after; /* the last of the round before */
    size_t count;
    Entry entries[ROUND_SIZE];
} Round;

static inline void round_begin(Round *round) {
    round->after = (Entry){TREAD_NO_BODY, 0, NULL};
    round->count = 0;
}

static inline void round_consider(Round *round, Entry entry) {
    if (!entry_precedes(&round->after, &entry)) {
        return;
    }
    size_t place = round->count;
    for (; place > 0 && entry_precedes(&entry, &round->entries[place - 1]); place--) {
        if (place < ROUND_SIZE) {
            round->entries[place] = round->entries[place - 1];
        }
    }
    if (place < ROUND_SIZE) {
        round->entries[place] = entry;
        round->count += round->count < ROUND_SIZE;
    }
}

/* Begins the next round, if this one was full. */
static inline bool round_has_more(Round *round) {
    if (round->count < ROUND_SIZE) {
        return false;
    }
    round->after = round->entries[ROUND_SIZE - 1];
    round->count = 0;
    return true;
}

#endif
