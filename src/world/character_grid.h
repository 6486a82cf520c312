/* A world's characters. All of them move in every tick, so they are kept in a spatial hash grid and
 * not in the body tree. Moving a character and finding its neighbours then cost the same however
 * many there are. */
#ifndef TREAD_WORLD_CHARACTER_GRID_H
#define TREAD_WORLD_CHARACTER_GRID_H

#include "base/vec.h"

#include <tread/scene.h>

/* The width of a cell, in m. A walker's query then covers two cells along each axis, with few other
 * characters in them. */
#define CELL_SIZE 2.0

/* The height of a cell, in m. Characters are tall and seldom stand above each other. */
#define CELL_HEIGHT 6.0

#define BUCKETS_PER_CHARACTER 2U
#define NO_INDEX UINT32_MAX

/* A character is found by its id or by its cell, each through a hash table with chaining. */
typedef enum HashTable { BY_ID, BY_CELL, TABLE_COUNT } HashTable;

typedef struct GridCell {
    int32_t x, y, z;
} GridCell;

/* All that a query reads of a character that it rejects. It is small so that many fit in the
 * processor's cache. */
typedef struct GridEntry {
    GridCell cell;
    float centre[3];            /* The capsule's centre, relative to the cell's corner, in m. */
    uint32_t next[TABLE_COUNT]; /* The next index in each table's hash chain, or NO_INDEX. */
} GridEntry;

/* A zeroed grid is empty. The arrays share one allocation, which `characters` points to. */
typedef struct CharacterGrid {
    TreadCharacter *characters;
    GridEntry *entries;             /* An entry for each character. */
    uint32_t *buckets[TABLE_COUNT]; /* The first index in each bucket's chain, or NO_INDEX. */
    uint32_t count, capacity;       /* The capacity is a power of two. */
    Vec3 max_half_extents;          /* The largest half extents that any character has had, in m. */
} CharacterGrid;

bool tr_character_grid_has(const CharacterGrid *grid, TreadBodyId id);
TreadStatus tr_character_grid_add(CharacterGrid *grid, const TreadCharacter *character,
                                  const TreadAllocator *allocator);

/* These two functions return false if no character has the id. */
bool tr_character_grid_update(CharacterGrid *grid, const TreadCharacter *character);
bool tr_character_grid_remove(CharacterGrid *grid, TreadBodyId id);

void tr_character_grid_release(CharacterGrid *grid, const TreadAllocator *allocator);

static inline Vec3 centre_of(const TreadCharacter *character) {
    return vec_add_scaled(character->feet, character->up, character->height / 2);
}

static inline Vec3 half_extents_of(const TreadCharacter *character) {
    return vec_add_scaled(vec_all(character->radius), vec_abs(character->up),
                          character->height / 2 - character->radius);
}

static inline int32_t cell_coordinate(double x, double size) {
    const double cells = clamp(x / size, -TREAD_MAX_COORDINATE, TREAD_MAX_COORDINATE);
    const int32_t toward_zero = (int32_t)cells;
    return toward_zero - (cells < toward_zero);
}

static inline GridCell cell_at(Vec3 p) {
    return (GridCell){cell_coordinate(p.x, CELL_SIZE), cell_coordinate(p.y, CELL_HEIGHT),
                      cell_coordinate(p.z, CELL_SIZE)};
}
static inline Vec3 corner_of(GridCell cell) {
    return vec(cell.x * CELL_SIZE, cell.y * CELL_HEIGHT, cell.z * CELL_SIZE);
}
static inline bool is_same_cell(GridCell a, GridCell b) {
    return a.x == b.x && a.y == b.y && a.z == b.z;
}

/* Keys that differ by 1 in `low` get neighbouring buckets, which share a cache line. */
static inline uint32_t *bucket_of(const CharacterGrid *grid, HashTable table, uint64_t low,
                                  uint64_t high) {
    const uint64_t scattered = (high * 0x9E3779B97F4A7C15U) >> 32U;
    return &grid->buckets[table][(low + scattered) & (BUCKETS_PER_CHARACTER * grid->capacity - 1)];
}

static inline uint32_t *cell_bucket(const CharacterGrid *grid, GridCell cell) {
    const uint64_t row = (uint64_t)cell.z * 0x632BE5ABU + (uint64_t)cell.y * 0x85157AF5U;
    return bucket_of(grid, BY_CELL, (uint64_t)cell.x, row + ((uint32_t)cell.x >> 4U));
}

#endif
