/* A hash table from keys to numbers. Threads may read one together. */
#ifndef TREAD_APP_CHECK_UTIL_HASH_MAP_H
#define TREAD_APP_CHECK_UTIL_HASH_MAP_H

#include <stddef.h>
#include <stdint.h>

#define NO_INDEX UINT32_MAX

/* All zero is empty; free `slots` when done. */
typedef struct HashMap {
    struct Slot *slots;
    size_t count, capacity;
} HashMap;

/* Stirs a number into a key. Two of a million keys are alike in one search of 30 million. */
static inline uint64_t hash_combine(uint64_t key, uint64_t number) {
    key = (key + number + 1) * 0x9E3779B97F4A7C15U;
    key = (key ^ key >> 32U) * 0xD6E8FEB86659FD93U;
    key = (key ^ key >> 32U) * 0xD6E8FEB86659FD93U;
    return key ^ key >> 32U;
}

/* NONE if the key is not there. */
uint32_t hash_map_get(const HashMap *map, uint64_t key);

/* The number must not be NONE. */
void hash_map_set(HashMap *map, uint64_t key, uint32_t number);

#endif
