/* Finding the members in a box. A large crowd does not fit the cache, so the chains of many cells
 * are followed side by side, and their misses overlap. */
#include "base/simd.h"
#include "world/crowd_grid.h"
#include "world/round.h"

/* Covers the rounding of a place's centre, in metres. */
#define PLACE_ROUNDING 1e-6

#define MOST_TRAILS 32

/* A place in the chain that holds a cell's members, and perhaps those of others. */
typedef struct Trail {
    Cell cell;
    uint32_t member;
} Trail;

typedef struct Search {
    const Crowd *crowd;
    const TreadBox *box;
    TreadBox centres; /* where the centre of anyone who touches the box must be */
    Trail trails[MOST_TRAILS];
    uint32_t trail_count;
    uint32_t near[MOST_TRAILS]; /* members whose centres are there */
    uint32_t near_count;
    Round round;
} Search;

static void consider_near(Search *search) {
    for (uint32_t i = 0; i < search->near_count; i++) {
        const TreadCharacter *character = &search->crowd->members[search->near[i]];
        const TreadBox bounds = box_around(centre_of(character), reach_of(character));
        if (box_overlaps(&bounds, search->box)) {
            round_consider(&search->round, (Entry){character->id, 0, character});
        }
    }
    search->near_count = 0;
}

static void note_if_near(Search *search, uint32_t member) {
    const Place *place = &search->crowd->places[member];
    const Vec3 centre = vec_add(corner_of(place->cell), vec_load(place->centre));
    if (vec_at_most(search->centres.min, centre) && vec_at_most(centre, search->centres.max)) {
        prefetch(&search->crowd->members[member].id);
        prefetch(&search->crowd->members[member].height);
        search->near[search->near_count++] = member;
    }
    if (search->near_count == MOST_TRAILS) {
        consider_near(search);
    }
}

static void follow_trails(Search *search) {
    const Place *places = search->crowd->places;
    while (search->trail_count > 0) {
        uint32_t kept = 0;
        for (uint32_t i = 0; i < search->trail_count; i++) {
            const Trail trail = search->trails[i];
            const uint32_t next = places[trail.member].next[BY_CELL];
            prefetch(&places[next != NOBODY ? next : 0]);
            search->trails[kept] = (Trail){trail.cell, next};
            kept += next != NOBODY;
            if (is_same_cell(places[trail.member].cell, trail.cell)) {
                note_if_near(search, trail.member);
            }
        }
        search->trail_count = kept;
    }
}

static void add_trail(Search *search, Cell cell) {
    const uint32_t first = *cell_head(search->crowd, cell);
    prefetch(&search->crowd->places[first != NOBODY ? first : 0]);
    search->trails[search->trail_count] = (Trail){cell, first};
    search->trail_count += first != NOBODY;
}

static void search_cells(Search *search) {
    const Cell low = cell_at(search->centres.min);
    const Cell high = cell_at(search->centres.max);
    if ((high.x - low.x + 1.0) * (high.y - low.y + 1.0) * (high.z - low.z + 1.0) >
        search->crowd->count) {
        for (uint32_t member = 0; member < search->crowd->count; member++) {
            note_if_near(search, member);
        }
        return;
    }
    for (int32_t z = low.z; z <= high.z; z++) {
        for (int32_t y = low.y; y <= high.y; y++) {
            for (int32_t x = low.x; x <= high.x; x++) {
                add_trail(search, (Cell){x, y, z});
                if (search->trail_count == MOST_TRAILS) {
                    follow_trails(search);
                }
            }
        }
    }
    follow_trails(search);
}

void tr_crowd_gather(const Crowd *crowd, const TreadBox *box, TreadSink *sink) {
    if (crowd->count == 0) {
        return;
    }
    const Vec3 reach = vec_add(crowd->reach, vec_all(PLACE_ROUNDING));
    Search search;
    search.crowd = crowd;
    search.box = box;
    search.centres = (TreadBox){vec_sub(box->min, reach), vec_add(box->max, reach)};
    search.trail_count = search.near_count = 0;
    round_begin(&search.round);
    do {
        search_cells(&search);
        consider_near(&search);
        for (size_t i = 0; i < search.round.count; i++) {
            if (!tread_sink_character(sink, search.round.entries[i].item)) {
                return;
            }
        }
    } while (round_has_more(&search.round));
}
