/* Adding, moving and removing the characters of a grid. */
#include "world/character_grid.h"
#include "base/memory.h"
#include "base/status.h"

#include <string.h>

#define INITIAL_CAPACITY 16U
#define MAX_CAPACITY (1U << 24U)

#define BYTES_PER_CHARACTER                                                                        \
    (sizeof(TreadCharacter) + sizeof(GridEntry) +                                                  \
     sizeof(uint32_t) * TABLE_COUNT * BUCKETS_PER_CHARACTER)

static uint32_t *id_bucket(const CharacterGrid *grid, TreadBodyId id) {
    return bucket_of(grid, BY_ID, id, (id >> 4U) ^ (id >> 36U));
}

static uint32_t *character_bucket(const CharacterGrid *grid, HashTable table, uint32_t index) {
    return table == BY_ID ? id_bucket(grid, grid->characters[index].id)
                          : cell_bucket(grid, grid->entries[index].cell);
}

static void link_entry(CharacterGrid *grid, HashTable table, uint32_t index) {
    uint32_t *bucket = character_bucket(grid, table, index);
    grid->entries[index].next[table] = *bucket;
    *bucket = index;
}

static void unlink_entry(CharacterGrid *grid, HashTable table, uint32_t index) {
    uint32_t *link = character_bucket(grid, table, index);
    while (*link != index) {
        link = &grid->entries[*link].next[table];
    }
    *link = grid->entries[index].next[table];
}

static uint32_t find(const CharacterGrid *grid, TreadBodyId id) {
    uint32_t index = grid->count > 0 ? *id_bucket(grid, id) : NO_INDEX;
    while (index != NO_INDEX && grid->characters[index].id != id) {
        index = grid->entries[index].next[BY_ID];
    }
    return index;
}

/* The character must be unlinked from the BY_CELL table first, unless its cell stays the same. */
static void store(CharacterGrid *grid, uint32_t index, const TreadCharacter *character) {
    GridEntry *entry = &grid->entries[index];
    const Vec3 centre = centre_of(character);
    grid->characters[index] = *character;
    entry->cell = cell_at(centre);
    vec_store(entry->centre, vec_sub(centre, corner_of(entry->cell)));
    grid->max_half_extents = vec_max(grid->max_half_extents, half_extents_of(character));
}

static void store_and_link(CharacterGrid *grid, uint32_t index, const TreadCharacter *character) {
    store(grid, index, character);
    link_entry(grid, BY_ID, index);
    link_entry(grid, BY_CELL, index);
}

static TreadStatus grow(CharacterGrid *grid, const TreadAllocator *allocator) {
    if (grid->capacity == MAX_CAPACITY) {
        return failure(TREAD_LIMIT, "a world has a limit of 16 million characters");
    }
    CharacterGrid grown = {.capacity = grid->capacity > 0 ? 2 * grid->capacity : INITIAL_CAPACITY};
    const size_t bucket_count = (size_t)BUCKETS_PER_CHARACTER * grown.capacity;
    grown.characters = tr_allocate(allocator, grown.capacity, BYTES_PER_CHARACTER);
    if (grown.characters == NULL) {
        return no_memory();
    }
    grown.entries = (GridEntry *)(grown.characters + grown.capacity);
    grown.buckets[BY_ID] = (uint32_t *)(grown.entries + grown.capacity);
    grown.buckets[BY_CELL] = grown.buckets[BY_ID] + bucket_count;
    memset(grown.buckets[BY_ID], 0xFF, TABLE_COUNT * bucket_count * sizeof(uint32_t));
    for (; grown.count < grid->count; grown.count++) {
        store_and_link(&grown, grown.count, &grid->characters[grown.count]);
    }
    tr_character_grid_release(grid, allocator);
    *grid = grown;
    return success();
}

bool tr_character_grid_has(const CharacterGrid *grid, TreadBodyId id) {
    return find(grid, id) != NO_INDEX;
}

TreadStatus tr_character_grid_add(CharacterGrid *grid, const TreadCharacter *character,
                                  const TreadAllocator *allocator) {
    if (grid->count == grid->capacity) {
        TRY(grow(grid, allocator));
    }
    store_and_link(grid, grid->count++, character);
    return success();
}

bool tr_character_grid_update(CharacterGrid *grid, const TreadCharacter *character) {
    const uint32_t index = find(grid, character->id);
    if (index == NO_INDEX) {
        return false;
    }
    if (is_same_cell(grid->entries[index].cell, cell_at(centre_of(character)))) {
        store(grid, index, character);
    } else {
        unlink_entry(grid, BY_CELL, index);
        store(grid, index, character);
        link_entry(grid, BY_CELL, index);
    }
    return true;
}

bool tr_character_grid_remove(CharacterGrid *grid, TreadBodyId id) {
    const uint32_t index = find(grid, id);
    if (index == NO_INDEX) {
        return false;
    }
    const uint32_t last = --grid->count;
    unlink_entry(grid, BY_ID, index);
    unlink_entry(grid, BY_CELL, index);
    if (index != last) {
        unlink_entry(grid, BY_ID, last);
        unlink_entry(grid, BY_CELL, last);
        store_and_link(grid, index, &grid->characters[last]);
    }
    return true;
}

void tr_character_grid_release(CharacterGrid *grid, const TreadAllocator *allocator) {
    tr_release(allocator, grid->characters, grid->capacity, BYTES_PER_CHARACTER);
}
