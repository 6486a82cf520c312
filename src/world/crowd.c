/* Members coming, moving and going. */
#include "base/memory.h"
#include "base/status.h"
#include "world/crowd_grid.h"

#include <string.h>

#define FIRST_CAPACITY 16U
#define MAX_CAPACITY (1U << 24U)

#define MEMBER_BYTES                                                                               \
    (sizeof(TreadCharacter) + sizeof(Place) + sizeof(uint32_t) * CHAIN_COUNT * CHAINS_PER_MEMBER)

static uint32_t *id_head(const Crowd *crowd, TreadBodyId id) {
    return head_of(crowd, BY_ID, id, (id >> 4U) ^ (id >> 36U));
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
