#include "binding/containers.h"

#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void *checked(void *memory) {
    if (memory == NULL) {
        fputs("Tread: out of memory\n", stderr);
        abort();
    }
    return memory;
}

void *allocate(size_t count, size_t size) { return checked(calloc(count > 0 ? count : 1, size)); }

static void *with_room(void *items, size_t count, size_t *capacity, size_t size) {
    if (count < *capacity) {
        return items;
    }
    *capacity = 2 * count + 8;
    return checked(realloc(items, *capacity * size));
}

void list_add(List *list, void *item) {
    list->items = with_room(list->items, list->count, &list->capacity, sizeof(void *));
    list->items[list->count++] = item;
}

void list_remove(List *list, const void *item) {
    for (size_t i = list->count; i-- > 0;) {
        if (list->items[i] == item) {
            list->items[i] = list->items[--list->count];
            return;
        }
    }
}

void list_free(List *list) {
    free(list->items);
    *list = (List){0};
}

/* Sets `index` to where the key is, or would be. */
static bool find(const Map *map, uint64_t key, size_t *index) {
    size_t low = 0;
    for (size_t high = map->count; low < high;) {
        const size_t middle = low + (high - low) / 2;
        if (map->entries[middle].key < key) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    *index = low;
    return low < map->count && map->entries[low].key == key;
}

void *map_get(const Map *map, uint64_t key) {
    size_t index;
    return find(map, key, &index) ? map->entries[index].value : NULL;
}

void map_set(Map *map, uint64_t key, void *value) {
    size_t index;
    if (!find(map, key, &index)) {
        map->entries = with_room(map->entries, map->count, &map->capacity, sizeof(MapEntry));
        memmove(map->entries + index + 1, map->entries + index,
                (map->count++ - index) * sizeof(MapEntry));
    }
    map->entries[index] = (MapEntry){key, value};
}

void map_remove(Map *map, uint64_t key) {
    size_t index;
    if (find(map, key, &index)) {
        memmove(map->entries + index, map->entries + index + 1,
                (--map->count - index) * sizeof(MapEntry));
    }
}

void map_free(Map *map) {
    free(map->entries);
    *map = (Map){0};
}

/* This is 64-bit FNV-1a. */
uint64_t hash_bytes(uint64_t hash, const void *bytes, size_t size) {
    hash ^= 0xCBF29CE484222325U;
    for (size_t i = 0; i < size; i++) {
        hash = (hash ^ ((const unsigned char *)bytes)[i]) * 0x100000001B3U;
    }
    return hash;
}
