#include "world/crowd.h"
#include "base/memory.h"
#include "base/status.h"
#include "world/round.h"

#include <string.h>

/* In metres: a walker's search then covers two cells each way, with few others in them. */
#define CELL_SIZE 2.0

#define FIRST_CAPACITY 16U
#define MAX_CAPACITY (1U << 24U)
#define CHAINS_PER_MEMBER 2U
#define NOBODY UINT32_MAX

typedef struct Cell {
    int32_t x, y, z;
} Cell;

/* All that a search reads of a member that it passes by, kept small for the cache's sake. */
struct Place {
    Cell cell;
    float centre[3]; /* from the cell's corner */
    uint32_t next[CHAIN_COUNT];
};

#define MEMBER_BYTES                                                                               \
    (sizeof(TreadCharacter) + sizeof(Place) + sizeof(uint32_t) * CHAIN_COUNT * CHAINS_PER_MEMBER)

/* Covers the rounding of a place's centre, in metres. */
#define PLACE_ROUNDING 1e-6

static Vec3 centre_of(const TreadCharacter *character) {
    return vec_add_scaled(character->feet, character->up, character->height / 2);
}

static Vec3 reach_of(const TreadCharacter *character) {
    return vec_add_scaled(vec_all(character->radius), vec_abs(character->up),
                          character->height / 2 - character->radius);
}

static int32_t cell_number(double x) {
    const double cells = clamp(x / CELL_SIZE, -TREAD_MAX_COORDINATE, TREAD_MAX_COORDINATE);
    const int32_t toward_zero = (int32_t)cells;
    return toward_zero - (cells < toward_zero);
}

static Cell cell_at(Vec3 p) { return (Cell){cell_number(p.x), cell_number(p.y), cell_number(p.z)}; }
static Vec3 corner_of(Cell cell) { return vec_scale(vec(cell.x, cell.y, cell.z), CELL_SIZE); }
static bool is_same_cell(Cell a, Cell b) { return a.x == b.x && a.y == b.y && a.z == b.z; }

/* Keys that count up get chains that lie side by side, and so share the cache's lines. */
static uint32_t *head_of(const Crowd *crowd, Chain chain, uint64_t low, uint64_t high) {
    const uint64_t scattered = (high * 0x9E3779B97F4A7C15U) >> 32U;
    return &crowd->heads[chain][(low + scattered) & (CHAINS_PER_MEMBER * crowd->capacity - 1)];
}

static uint32_t *id_head(const Crowd *crowd, TreadBodyId id) {
    return head_of(crowd, BY_ID, id, (id >> 4U) ^ (id >> 36U));
}

static uint32_t *cell_head(const Crowd *crowd, Cell cell) {
    const uint64_t row = (uint64_t)cell.z * 0x632BE5ABU + (uint64_t)cell.y * 0x85157AF5U;
    return head_of(crowd, BY_CELL, (uint64_t)cell.x, row + ((uint32_t)cell.x >> 4U));
}

static uint32_t *member_head(const Crowd *crowd, Chain chain, uint32_t member) {
    return chain == BY_ID ? id_head(crowd, crowd->members[member].id)
                          : cell_head(crowd, crowd->places[member].cell);
}

static void join(Crowd *crowd, Chain chain, uint32_t member) {
    uint32_t *head = member_head(crowd, chain, member);
    crowd->places[member].next[chain] = *head;
    *head = member;
}

static void leave(Crowd *crowd, Chain chain, uint32_t member) {
    uint32_t *link = member_head(crowd, chain, member);
    while (*link != member) {
        link = &crowd->places[*link].next[chain];
    }
    *link = crowd->places[member].next[chain];
}

static uint32_t find(const Crowd *crowd, TreadBodyId id) {
    uint32_t member = crowd->count > 0 ? *id_head(crowd, id) : NOBODY;
    while (member != NOBODY && crowd->members[member].id != id) {
        member = crowd->places[member].next[BY_ID];
    }
    return member;
}

/* The member must be in no chain of cells, unless its cell stays the same. */
static void store(Crowd *crowd, uint32_t member, const TreadCharacter *character) {
    Place *place = &crowd->places[member];
    const Vec3 centre = centre_of(character);
    crowd->members[member] = *character;
    place->cell = cell_at(centre);
    vec_store(place->centre, vec_sub(centre, corner_of(place->cell)));
    crowd->reach = vec_max(crowd->reach, reach_of(character));
}

static void put(Crowd *crowd, uint32_t member, const TreadCharacter *character) {
    store(crowd, member, character);
    join(crowd, BY_ID, member);
    join(crowd, BY_CELL, member);
}

static TreadStatus grow(Crowd *crowd, const TreadAllocator *allocator) {
    if (crowd->capacity == MAX_CAPACITY) {
        return failure(TREAD_LIMIT, "a world has a limit of 16 million characters");
    }
    Crowd grown = {.capacity = crowd->capacity > 0 ? 2 * crowd->capacity : FIRST_CAPACITY};
    const size_t chains = (size_t)CHAINS_PER_MEMBER * grown.capacity;
    grown.members = tr_allocate(allocator, grown.capacity, MEMBER_BYTES);
    if (grown.members == NULL) {
        return no_memory();
    }
    grown.places = (Place *)(grown.members + grown.capacity);
    grown.heads[BY_ID] = (uint32_t *)(grown.places + grown.capacity);
    grown.heads[BY_CELL] = grown.heads[BY_ID] + chains;
    memset(grown.heads[BY_ID], 0xFF, CHAIN_COUNT * chains * sizeof(uint32_t));
    for (; grown.count < crowd->count; grown.count++) {
        put(&grown, grown.count, &crowd->members[grown.count]);
    }
    tr_crowd_release(crowd, allocator);
    *crowd = grown;
    return success();
}

bool tr_crowd_has(const Crowd *crowd, TreadBodyId id) { return find(crowd, id) != NOBODY; }

TreadStatus tr_crowd_add(Crowd *crowd, const TreadCharacter *character,
                         const TreadAllocator *allocator) {
    if (crowd->count == crowd->capacity) {
        TRY(grow(crowd, allocator));
    }
    put(crowd, crowd->count++, character);
    return success();
}

bool tr_crowd_update(Crowd *crowd, const TreadCharacter *character) {
    const uint32_t member = find(crowd, character->id);
    if (member == NOBODY) {
        return false;
    }
    if (is_same_cell(crowd->places[member].cell, cell_at(centre_of(character)))) {
        store(crowd, member, character);
    } else {
        leave(crowd, BY_CELL, member);
        store(crowd, member, character);
        join(crowd, BY_CELL, member);
    }
    return true;
}

bool tr_crowd_remove(Crowd *crowd, TreadBodyId id) {
    const uint32_t member = find(crowd, id);
    if (member == NOBODY) {
        return false;
    }
    const uint32_t last = --crowd->count;
    leave(crowd, BY_ID, member);
    leave(crowd, BY_CELL, member);
    if (member != last) {
        leave(crowd, BY_ID, last);
        leave(crowd, BY_CELL, last);
        put(crowd, member, &crowd->members[last]);
    }
    return true;
}

void tr_crowd_release(Crowd *crowd, const TreadAllocator *allocator) {
    tr_release(allocator, crowd->members, crowd->capacity, MEMBER_BYTES);
}

/* ---- Searching ---- */

typedef struct Search {
    const Crowd *crowd;
    const TreadBox *box;
    TreadBox centres; /* where the centre of anyone who touches the box must be */
    Round round;
} Search;

static void consider(Search *search, uint32_t member) {
    const Place *place = &search->crowd->places[member];
    const Vec3 centre = vec_add(corner_of(place->cell), vec_load(place->centre));
    if (vec_at_most(search->centres.min, centre) && vec_at_most(centre, search->centres.max)) {
        const TreadCharacter *character = &search->crowd->members[member];
        const TreadBox bounds = box_around(centre_of(character), reach_of(character));
        if (box_touches(&bounds, search->box)) {
            round_consider(&search->round, (Entry){character->id, character});
        }
    }
}

static void search_cell(Search *search, Cell cell) {
    const Place *places = search->crowd->places;
    for (uint32_t member = *cell_head(search->crowd, cell); member != NOBODY;
         member = places[member].next[BY_CELL]) {
        if (is_same_cell(places[member].cell, cell)) {
            consider(search, member);
        }
    }
}

static void search_cells(Search *search) {
    const Cell low = cell_at(search->centres.min);
    const Cell high = cell_at(search->centres.max);
    if ((high.x - low.x + 1.0) * (high.y - low.y + 1.0) * (high.z - low.z + 1.0) >
        search->crowd->count) {
        for (uint32_t member = 0; member < search->crowd->count; member++) {
            consider(search, member);
        }
        return;
    }
    for (int32_t z = low.z; z <= high.z; z++) {
        for (int32_t y = low.y; y <= high.y; y++) {
            for (int32_t x = low.x; x <= high.x; x++) {
                search_cell(search, (Cell){x, y, z});
            }
        }
    }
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
    round_begin(&search.round);
    do {
        search_cells(&search);
        for (size_t i = 0; i < search.round.count; i++) {
            if (!tread_sink_character(sink, search.round.entries[i].item)) {
                return;
            }
        }
    } while (round_has_more(&search.round));
}
