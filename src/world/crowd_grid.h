/* The cells of a crowd, and its chains of members. */
#ifndef TREAD_WORLD_CROWD_GRID_H
#define TREAD_WORLD_CROWD_GRID_H

#include "world/crowd.h"

/* In metres: a walker's search then covers two cells each way, with few others in them. */
#define CELL_SIZE 2.0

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

static inline Vec3 centre_of(const TreadCharacter *character) {
    return vec_add_scaled(character->feet, character->up, character->height / 2);
}

static inline Vec3 reach_of(const TreadCharacter *character) {
    return vec_add_scaled(vec_all(character->radius), vec_abs(character->up),
                          character->height / 2 - character->radius);
}

static inline int32_t cell_number(double x) {
    const double cells = clamp(x / CELL_SIZE, -TREAD_MAX_COORDINATE, TREAD_MAX_COORDINATE);
    const int32_t toward_zero = (int32_t)cells;
    return toward_zero - (cells < toward_zero);
}

static inline Cell cell_at(Vec3 p) {
    return (Cell){cell_number(p.x), cell_number(p.y), cell_number(p.z)};
}
static inline Vec3 corner_of(Cell cell) {
    return vec_scale(vec(cell.x, cell.y, cell.z), CELL_SIZE);
}
static inline bool is_same_cell(Cell a, Cell b) { return a.x == b.x && a.y == b.y && a.z == b.z; }

/* Keys that count up get chains that lie side by side, and so share the cache's lines. */
static inline uint32_t *head_of(const Crowd *crowd, Chain chain, uint64_t low, uint64_t high) {
    const uint64_t scattered = (high * 0x9E3779B97F4A7C15U) >> 32U;
    return &crowd->heads[chain][(low + scattered) & (CHAINS_PER_MEMBER * crowd->capacity - 1)];
}

static inline uint32_t *cell_head(const Crowd *crowd, Cell cell) {
    const uint64_t row = (uint64_t)cell.z * 0x632BE5ABU + (uint64_t)cell.y * 0x85157AF5U;
    return head_of(crowd, BY_CELL, (uint64_t)cell.x, row + ((uint32_t)cell.x >> 4U));
}

#endif
