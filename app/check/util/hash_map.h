/* A hash map from 64-bit keys to 32-bit numbers. Several threads may read a map at once. */
#ifndef TREAD_APP_CHECK_UTIL_HASH_MAP_H
#define TREAD_APP_CHECK_UTIL_HASH_MAP_H

#include <stddef.h>
#include <stdint.h>

#define NO_INDEX UINT32_MAX

/* A map that is all zero is empty. Free `slots` when done. */
typedef struct HashMap {
    struct Slot *slots;
    size_t count, capacity;
} HashMap;

/* Mixes a number into a hash key. Among a million keys, two collide in one search out of 30
 * million. */
static inline uint64_t hash_combine(uint64_t key, uint64_t number) {
    key = (key + number + 1) * 0x9E3779B97F4A7C15U;
    key = (key ^ key >> 32U) * 0xD6E8FEB86659FD93U;
    key = (key ^ key >> 32U) * 0xD6E8FEB86659FD93U;
    return key ^ key >> 32U;
}

/* Returns NO_INDEX if the key is absent. */
uint32_t hash_map_get(const HashMap *map, uint64_t key);

/* The number must not be NO_INDEX. */
void hash_map_set(HashMap *map, uint64_t key, uint32_t number);

#endif
