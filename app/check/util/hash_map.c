#include "check/util/hash_map.h"
#include "check/util/list.h"

#include <stdbool.h>
#include <stdlib.h>

typedef struct Slot {
    uint64_t key;
    uint32_t number;
    bool is_taken;
} Slot;

static Slot *slot_for(const HashMap *map, uint64_t key) {
    size_t i = key & (map->capacity - 1);
    while (map->slots[i].is_taken && map->slots[i].key != key) {
        i = (i + 1) & (map->capacity - 1);
    }
    return &map->slots[i];
}

uint32_t hash_map_get(const HashMap *map, uint64_t key) {
    const Slot *slot = map->count > 0 ? slot_for(map, key) : NULL;
    return slot != NULL && slot->is_taken ? slot->number : NO_INDEX;
}

static void grow(HashMap *map) {
    const HashMap old = *map;
    map->capacity = old.capacity > 0 ? 2 * old.capacity : 256;
    map->slots = checked_calloc(map->capacity, sizeof(Slot));
    for (size_t i = 0; i < old.capacity; i++) {
        if (old.slots[i].is_taken) {
            *slot_for(map, old.slots[i].key) = old.slots[i];
        }
    }
    free(old.slots);
}

void hash_map_set(HashMap *map, uint64_t key, uint32_t number) {
    if (2 * map->count >= map->capacity) {
        grow(map);
    }
    Slot *slot = slot_for(map, key);
    map->count += !slot->is_taken;
    *slot = (Slot){key, number, true};
}
