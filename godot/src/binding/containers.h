/* A list and a map of pointers. All zero is empty. */
#ifndef TREAD_GODOT_CONTAINERS_H
#define TREAD_GODOT_CONTAINERS_H

#include <stddef.h>
#include <stdint.h>

#define COUNT(array) (sizeof(array) / sizeof *(array))

/* Returns zeroed memory, for free(). Like Godot itself, it ends the process if there is none. */
void *allocate(size_t count, size_t size);

typedef struct List {
    void **items;
    size_t count, capacity;
} List;

void list_add(List *list, void *item);

/* Removes an item, if it is there, and puts the last item in its place. */
void list_remove(List *list, const void *item);
void list_free(List *list);

typedef struct MapEntry {
    uint64_t key;
    void *value;
} MapEntry;

typedef struct Map {
    MapEntry *entries; /* In order of key. */
    size_t count, capacity;
} Map;

/* Returns NULL if the key is missing. */
void *map_get(const Map *map, uint64_t key);
void map_set(Map *map, uint64_t key, void *value);
void map_remove(Map *map, uint64_t key);
void map_free(Map *map);

/* Adds bytes to a hash, which may start at 0. */
uint64_t hash_bytes(uint64_t hash, const void *bytes, size_t size);

#endif
