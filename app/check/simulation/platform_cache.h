/* Caches the poses of a level's platforms for each tick. A search plays the same ticks many times,
 * and animating every platform costs far more than stepping the walker. */
#ifndef TREAD_APP_CHECK_SIMULATION_PLATFORM_CACHE_H
#define TREAD_APP_CHECK_SIMULATION_PLATFORM_CACHE_H

#include "check/simulation/setup.h"

/* A cache is not thread-safe, so each worker has its own. */
typedef struct PlatformCache {
    const SearchSetup *setup;
    TreadWorld *world; /* A private world in which the platforms are animated. */
    size_t rows;
    int64_t *ticks;        /* The tick that each row holds. */
    struct Entry *entries; /* The rows, each with an entry for every platform. */
} PlatformCache;

/* Call platform_cache_close afterwards, whether this succeeds or not. */
bool platform_cache_open(PlatformCache *cache, const SearchSetup *setup, TreadError *error);
void platform_cache_close(PlatformCache *cache);

/* Moves one platform in `world` exactly as tread_level_animate would in a tick. Ticks count from
 * 1. */
bool platform_cache_apply(const PlatformCache *cache, size_t platform, int64_t tick,
                          TreadWorld *world, TreadError *error);

#endif
