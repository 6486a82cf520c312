#include "check/util/hash_map.h"
#include "check/util/list.h"

#include <stdbool.h>
#include <stdlib.h>

typedef struct Slot {
    uint64_t key;
    uint32_t number;
    bool is_taken;
} Slot;

static Slot *slot_for(const Table *table, uint64_t key) {
    size_t i = key & (table->capacity - 1);
    while (table->slots[i].is_taken && table->slots[i].key != key) {
        i = (i + 1) & (table->capacity - 1);
    }
    return &table->slots[i];
}

uint32_t table_get(const Table *table, uint64_t key) {
    const Slot *slot = table->count > 0 ? slot_for(table, key) : NULL;
    return slot != NULL && slot->is_taken ? slot->number : NONE;
}

static void grow(Table *table) {
    const Table old = *table;
    table->capacity = old.capacity > 0 ? 2 * old.capacity : 256;
    table->slots = zeroed(table->capacity, sizeof(Slot));
    for (size_t i = 0; i < old.capacity; i++) {
        if (old.slots[i].is_taken) {
            *slot_for(table, old.slots[i].key) = old.slots[i];
        }
    }
    free(old.slots);
}

void table_set(Table *table, uint64_t key, uint32_t number) {
    if (2 * table->count >= table->capacity) {
        grow(table);
    }
    Slot *slot = slot_for(table, key);
    table->count += !slot->is_taken;
    *slot = (Slot){key, number, true};
}
