#include "check/simulation/platform_cache.h"

#include <stdlib.h>

/* This many entries take about 16 MB. */
#define MAX_ENTRIES ((size_t)140000)

/* The difference between the ids of consecutive bodies of one part. */
#define NEXT_BODY_OF_PART ((TreadBodyId)1 << 32U)

typedef struct Entry {
    TreadPose last_pose, pose;
    bool has_moved;
} Entry;

bool platform_cache_open(PlatformCache *cache, const SearchSetup *setup, TreadError *error) {
    const size_t count = setup->platforms.count;
    *cache = (PlatformCache){.setup = setup};
    if (count == 0) {
        return true;
    }
    cache->rows = MAX_ENTRIES / count + 1;
    cache->ticks = checked_calloc(cache->rows, sizeof(int64_t));
    cache->entries = checked_calloc(cache->rows * count, sizeof(Entry));
    return succeeded(tread_world_create(NULL, &cache->world), error) &&
           tread_level_populate(setup->level, cache->world, error);
}

void platform_cache_close(PlatformCache *cache) {
    tread_world_destroy(cache->world);
    free(cache->ticks);
    free(cache->entries);
}

static bool fill_row(const PlatformCache *cache, int64_t tick, Entry *row, TreadError *error) {
    const SearchSetup *setup = cache->setup;
    tread_world_begin_tick(cache->world);
    if (!tread_level_animate(setup->level, cache->world, (double)(tick - 1) / setup->hz,
                             (double)tick / setup->hz, error)) {
        return false;
    }
    for (size_t i = 0; i < setup->platforms.count; i++) {
        TreadBody body = tread_default_body();
        tread_world_get(cache->world, setup->platforms.items[i].body, &body);
        row[i] = (Entry){body.last_pose, body.pose, body.has_moved};
    }
    return true;
}

bool platform_cache_apply(const PlatformCache *cache, size_t platform, int64_t tick,
                          TreadWorld *world, TreadError *error) {
    const SearchSetup *setup = cache->setup;
    const size_t index = (size_t)tick % cache->rows;
    Entry *row = cache->entries + index * setup->platforms.count;
    if (cache->ticks[index] != tick && !fill_row(cache, tick, row, error)) {
        return false;
    }
    cache->ticks[index] = tick;
    TreadBody body;
    for (TreadBodyId id = setup->platforms.items[platform].body;
         tread_world_get(world, id, &body).code == TREAD_OK; id += NEXT_BODY_OF_PART) {
        body.last_pose = row[platform].last_pose;
        body.pose = row[platform].pose;
        body.has_moved = row[platform].has_moved;
        if (!succeeded(tread_world_set(world, &body), error)) {
            return false;
        }
    }
    return true;
}
