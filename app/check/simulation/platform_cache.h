/* Remembers what each tick does to a level's platforms. A search plays the same ticks many times,
 * and animating every platform costs far more than stepping the walker. */
#ifndef TREAD_APP_CHECK_SIMULATION_PLATFORM_CACHE_H
#define TREAD_APP_CHECK_SIMULATION_PLATFORM_CACHE_H

#include "check/simulation/setup.h"

/* For one thread. */
typedef struct PlatformCache {
    const SearchSetup *setup;
    TreadWorld *world; /* its own, in which the platforms are animated */
    size_t rows;
    int64_t *ticks;        /* that each row is of */
    struct Entry *entries; /* in each row, one for each platform */
} PlatformCache;

/* Close it whether this succeeds or not. */
bool platform_cache_open(PlatformCache *cache, const SearchSetup *setup, TreadError *error);
void platform_cache_close(PlatformCache *cache);

/* Does to one of the site's platforms just what tread_level_animate does in a tick, from 1. */
bool platform_cache_apply(const PlatformCache *cache, size_t platform, int64_t tick,
                          TreadWorld *world, TreadError *error);

#endif
