#include "check/simulation/platform_cache.h"

#include <stdlib.h>

/* 16 MB. */
#define MOST_ENTRIES ((size_t)140000)

/* What the next piece of a part adds to a body's id. */
#define NEXT_PIECE ((TreadBodyId)1 << 32U)

typedef struct Entry {
    TreadPose last_pose, pose;
    bool has_moved;
} Entry;

bool timetable_open(Timetable *timetable, const Site *site, TreadError *error) {
    const size_t count = site->platforms.count;
    *timetable = (Timetable){.site = site};
    if (count == 0) {
        return true;
    }
    timetable->rows = MOST_ENTRIES / count + 1;
    timetable->ticks = zeroed(timetable->rows, sizeof(int64_t));
    timetable->moves = zeroed(timetable->rows * count, sizeof(Entry));
    return succeeded(tread_world_create(NULL, &timetable->world), error) &&
           tread_level_populate(site->level, timetable->world, error);
}

void timetable_close(Timetable *timetable) {
    tread_world_destroy(timetable->world);
    free(timetable->ticks);
    free(timetable->moves);
}

static bool fill_row(const Timetable *timetable, int64_t tick, Entry *row, TreadError *error) {
    const Site *site = timetable->site;
    tread_world_begin_tick(timetable->world);
    if (!tread_level_animate(site->level, timetable->world, (double)(tick - 1) / site->hz,
                             (double)tick / site->hz, error)) {
        return false;
    }
    for (size_t i = 0; i < site->platforms.count; i++) {
        TreadBody body = tread_default_body();
        tread_world_get(timetable->world, site->platforms.items[i].body, &body);
        row[i] = (Entry){body.last_pose, body.pose, body.has_moved};
    }
    return true;
}

bool timetable_move(const Timetable *timetable, size_t platform, int64_t tick, TreadWorld *world,
                    TreadError *error) {
    const Site *site = timetable->site;
    const size_t index = (size_t)tick % timetable->rows;
    Entry *row = timetable->moves + index * site->platforms.count;
    if (timetable->ticks[index] != tick && !fill_row(timetable, tick, row, error)) {
        return false;
    }
    timetable->ticks[index] = tick;
    TreadBody body;
    for (TreadBodyId id = site->platforms.items[platform].body;
         tread_world_get(world, id, &body).code == TREAD_OK; id += NEXT_PIECE) {
        body.last_pose = row[platform].last_pose;
        body.pose = row[platform].pose;
        body.has_moved = row[platform].has_moved;
        if (!succeeded(tread_world_set(world, &body), error)) {
            return false;
        }
    }
    return true;
}
