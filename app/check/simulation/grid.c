#include "check/simulation/grid.h"
#include "check/util/distances.h"
#include "check/util/hash_map.h"

#include <stdlib.h>
#include <string.h>

/* The side of the smallest squares, in walker radii. Their diagonal is under two radii, so no
 * square has room for a walker on both sides of a wall. */
#define MIN_SQUARE_RADII 1.25

/* Along an edge, a square may be as large as this fraction of the distance to the edge's nearer
 * end. An edge a kilometre long then costs little more than a short edge. */
#define COARSENING (1.0 / 32)

/* A square is split if an edge passes within this many side lengths of its centre, so that sizes
 * change gradually. */
#define NEIGHBOURHOOD 1.0

/* The stack holds three squares for each of 40 depths, which covers TREAD_MAX_COORDINATE. */
#define MAX_STACK 128

enum { ON_LEFT = 1, ON_RIGHT = 2 };

typedef struct Edge {
    TreadVec3 from, to;
    uint64_t key;   /* A hash of the two ends that does not depend on their order. */
    uint32_t sides; /* ON_LEFT or ON_RIGHT for the edge's triangle, or 0 if it is too steep. */
} Edge;

bool affects_search(const TreadPart *part) {
    return part->role != TREAD_ROLE_LEFT_OUT && part->role != TREAD_ROLE_NO_COLLISION &&
           part->role != TREAD_ROLE_SPAWN && part->role != TREAD_ROLE_ROUTE;
}

static Square child_of(const Grid *grid, Square square, uint32_t which) {
    const double half = square.size / 2;
    return (Square){square.x + half * (which & 1U), square.z + half * (which >> 1U), half,
                    grid->children.items[square.number] + which};
}

Square grid_square(const Grid *grid, TreadVec3 point) {
    Square square = grid->root;
    while (grid->children.items[square.number] != 0) {
        const double half = square.size / 2;
        square = child_of(grid, square,
                          (point.x >= square.x + half) + 2U * (point.z >= square.z + half));
    }
    return square;
}

static bool is_too_coarse(const Grid *grid, Square square, TreadVec3 from, TreadVec3 to) {
    const TreadVec3 centre = {square.x + square.size / 2, 0, square.z + square.size / 2};
    const TreadVec3 segment = {to.x - from.x, 0, to.z - from.z};
    const double length = tread_length(segment);
    const double along =
        length > 0 ? tread_dot(tread_sub(centre, from), segment) / (length * length) : 0;
    const double fraction = fmin(fmax(along, 0), 1);
    const TreadVec3 nearest = tread_add(from, tread_scale(segment, fraction));
    return square.size > fmax(grid->min_size, COARSENING * length * fmin(fraction, 1 - fraction)) &&
           horizontal_distance(centre, nearest) < NEIGHBOURHOOD * square.size;
}

static void refine_along(Grid *grid, TreadVec3 from, TreadVec3 to) {
    Square stack[MAX_STACK];
    stack[0] = grid->root;
    for (size_t count = 1; count > 0;) {
        const Square square = stack[--count];
        if (!is_too_coarse(grid, square, from, to)) {
            continue;
        }
        if (grid->children.items[square.number] == 0) {
            grid->children.items[square.number] = (uint32_t)grid->children.count;
            for (int i = 0; i < 4; i++) {
                LIST_ADD(grid->children, 0);
            }
        }
        for (uint32_t i = 0; i < 4; i++) {
            stack[count++] = child_of(grid, square, i);
        }
    }
}

static uint64_t point_key(TreadVec3 point) {
    uint64_t bits[3];
    memcpy(bits, &point, sizeof bits);
    return hash_combine(hash_combine(hash_combine(0, bits[0]), bits[1]), bits[2]);
}

/* Returns the triangle edge that starts at one of a part's corners. */
static Edge edge_at(const TreadPart *part, size_t corner, double min_normal_y) {
    const size_t first = corner - corner % 3;
    const TreadVec3 from = tread_part_corner(part, corner);
    const TreadVec3 to = tread_part_corner(part, first + (corner + 1) % 3);
    const TreadVec3 apex = tread_part_corner(part, first + (corner + 2) % 3);
    const TreadVec3 normal = tread_cross(tread_sub(to, from), tread_sub(apex, from));
    const uint64_t ends[2] = {point_key(from), point_key(to)};
    const uint32_t side = (normal.y > 0) == (ends[0] < ends[1]) ? ON_LEFT : ON_RIGHT;
    const bool is_walkable = fabs(normal.y) > min_normal_y * tread_length(normal);
    return (Edge){from, to, hash_combine(0, ends[0] + ends[1]), is_walkable ? side : 0};
}

/* Refines the grid along every edge of a part, except edges with walkable ground on both sides. */
static void refine_part(Grid *grid, const TreadPart *part, double min_normal_y) {
    HashMap sides = {0};
    for (size_t i = 0; i < 3 * (size_t)part->triangle_count; i++) {
        const Edge edge = edge_at(part, i, min_normal_y);
        const uint32_t known = hash_map_get(&sides, edge.key);
        hash_map_set(&sides, edge.key, edge.sides | (known != NO_INDEX ? known : 0));
    }
    for (size_t i = 0; i < 3 * (size_t)part->triangle_count; i++) {
        const Edge edge = edge_at(part, i, min_normal_y);
        if (edge.sides == 0 || hash_map_get(&sides, edge.key) != (ON_LEFT | ON_RIGHT)) {
            refine_along(grid, edge.from, edge.to);
        }
    }
    if (part->triangle_count == 0) {
        refine_along(grid, part->position, part->position);
    }
    free(sides.slots);
}

Grid grid_of(const TreadLevel *level, TreadBox bounds, const TreadWalkerTuning *tuning) {
    const double side = MIN_SQUARE_RADII * tuning->radius;
    const double span = fmax(bounds.max.x - bounds.min.x, bounds.max.z - bounds.min.z);
    /* The grid has a margin, because a walker can stand with its axis past the outermost edge. */
    Grid grid = {.root = {bounds.min.x - side, bounds.min.z - side, side, 0}, .min_size = side};
    while (grid.root.size < span + 2 * side) {
        grid.root.size *= 2;
    }
    LIST_ADD(grid.children, 0);
    size_t count = 0;
    const TreadPart *parts = tread_level_parts(level, &count);
    for (const TreadPart *part = parts; part < parts + count; part++) {
        if (affects_search(part)) {
            refine_part(&grid, part, cos(tuning->max_slope_degrees * TREAD_DEGREES));
        }
    }
    return grid;
}
