/* A patch is the geometry gathered for one query, in floats, in the frame of whoever asked.
 * Everything in it is a triangle with a radius: a sphere's corners are one point, a capsule's are
 * two, and a box or a hull is its faces. */
#ifndef TREAD_COLLIDE_TRIANGLE_CACHE_H
#define TREAD_COLLIDE_TRIANGLE_CACHE_H

#include "base/memory.h"
#include "base/simd.h"
#include "base/vec.h"

#include <tread/scene.h>

/* The patch is a table with a row for each triangle. A vector takes three columns. */
typedef enum Column {
    COLUMN_A = 0,
    COLUMN_B = 3,
    COLUMN_C = 6,
    COLUMN_RADIUS = 9,
    COLUMN_SHAPE = 10,
    GATHERED_COLUMNS = 11, /* the rest are worked out after the gather */
    COLUMN_NORMAL = 11,    /* by the winding; zero if the triangle is too thin to have a face */
    COLUMN_MIN = 14,       /* bounds, radius included */
    COLUMN_MAX = 17,

    /* A search copies the few rows that are near it to a shortlist, so that its costly part works
     * on full batches. The corners are then relative to the search. */
    SHORT_A = 20,
    SHORT_B = 23,
    SHORT_C = 26,
    SHORT_RADIUS = 29,
    SHORT_NORMAL = 30,
    SHORT_ROW = 33,   /* that it came from */
    SHORT_BOUND = 34, /* the search's own */
    COLUMN_COUNT = 35
} Column;

/* It is kept in pages, so that a row's cells lie at fixed distances. Each column of a page ends
 * with spare cells, which take the part of a batch that runs over. */
#define PAGE_ROWS 256U
#define COLUMN_CELLS (PAGE_ROWS + LANES)
#define PAGE_CELLS ((size_t)COLUMN_COUNT * COLUMN_CELLS)

/* Where some of a patch's triangles came from. */
typedef struct ShapeInfo {
    TreadBodyId body;
    uint32_t surface;
    float grip, drag;
    float flow[3];  /* in the patch's frame, and so is the next */
    float shift[3]; /* how far the body moved at the patch's origin, in this tick */
    bool has_flow, is_loose;
    bool overlaps; /* after a gather: it is solid and holds the origin; see Region.find_solids */
} ShapeInfo;

/* What a kernel found out about one triangle. */
typedef struct TriangleHit {
    uint32_t triangle;
    float value;     /* its meaning depends on the kernel */
    float normal[3]; /* from the triangle toward the shape that was tested */
    bool on_face;    /* the contact is inside the face, not on an edge or a corner */
} TriangleHit;

typedef struct TriangleCache {
    float *table;
    size_t capacity; /* rows, in whole pages */
    uint32_t count;
    TriangleHit *hits; /* the last kernel's results; there is room for one per triangle */
    Buffer shapes;
    uint32_t shape_count;
} TriangleCache;

/* Piece and row numbers are kept in floats, which count exactly this far. */
#define MAX_CACHED_TRIANGLES (1U << 24U)

/* Gives an empty patch room for nearly any step. Release it whether this succeeds or not. */
bool tr_cache_create(TriangleCache *cache, const TreadAllocator *allocator);

/* Makes room for `more` triangles, and for the whole batch that a kernel may write after them. */
bool tr_cache_grow(TriangleCache *cache, const TreadAllocator *allocator, uint32_t more);
void tr_cache_release(TriangleCache *cache, const TreadAllocator *allocator);

static inline bool cache_has_room(const TriangleCache *cache, uint32_t more) {
    return (size_t)cache->count + more + LANES <= cache->capacity;
}

static inline float *cache_cell(const TriangleCache *cache, Column column, uint32_t triangle) {
    return cache->table + triangle / PAGE_ROWS * PAGE_CELLS + triangle % PAGE_ROWS +
           (size_t)column * COLUMN_CELLS;
}

/* Moves what has run over the end of a row's page to the next page, in the columns `from` to `to`.
 */
void tr_cache_carry(const TriangleCache *cache, uint32_t row, Column from, Column to);

/* Call after writing a batch at `end`, of which `count` rows are real. Returns the new end. */
static inline uint32_t cache_extend(const TriangleCache *cache, uint32_t end, uint32_t count,
                                    Column from, Column to) {
    if (end % PAGE_ROWS + count > PAGE_ROWS) {
        tr_cache_carry(cache, end, from, to);
    }
    return end + count;
}

static inline Vec3 cache_vector(const TriangleCache *cache, Column column, uint32_t triangle) {
    const float *x = cache_cell(cache, column, triangle);
    return vec(x[0], x[COLUMN_CELLS], x[(size_t)2 * COLUMN_CELLS]);
}

static inline const ShapeInfo *cache_shape(const TriangleCache *cache, uint32_t triangle) {
    const ShapeInfo *shapes = cache->shapes.items;
    return &shapes[(uint32_t)*cache_cell(cache, COLUMN_SHAPE, triangle)];
}

typedef struct Triangle {
    Vec3 corners[3];
    double radius;
} Triangle;

static inline Triangle cache_triangle(const TriangleCache *cache, uint32_t triangle) {
    return (Triangle){{cache_vector(cache, COLUMN_A, triangle),
                       cache_vector(cache, COLUMN_B, triangle),
                       cache_vector(cache, COLUMN_C, triangle)},
                      *cache_cell(cache, COLUMN_RADIUS, triangle)};
}

#endif
