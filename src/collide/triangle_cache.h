/* A triangle cache holds the geometry gathered for one query, in floats, in the caller's frame.
 * Everything in it is a triangle with a radius: a sphere's three corners coincide, a capsule's are
 * two points, and a box or a hull is its faces. */
#ifndef TREAD_COLLIDE_TRIANGLE_CACHE_H
#define TREAD_COLLIDE_TRIANGLE_CACHE_H

#include "base/memory.h"
#include "base/simd.h"
#include "base/vec.h"

#include <tread/scene.h>

/* The cache is a table with a row for each triangle. A vector takes three columns. */
typedef enum Column {
    COLUMN_A = 0,
    COLUMN_B = 3,
    COLUMN_C = 6,
    COLUMN_RADIUS = 9,
    COLUMN_SHAPE = 10,
    GATHERED_COLUMNS = 11, /* The number of columns that a gather fills. The rest are computed. */
    COLUMN_NORMAL = 11,    /* The normal by winding order, or zero for a sliver. */
    COLUMN_MIN = 14,       /* The triangle's bounds, with its radius included. */
    COLUMN_MAX = 17,

    /* A kernel first copies the few nearby rows to a shortlist, so that its costly part uses all
     * eight lanes. Shortlisted corners are relative to the shape being tested. */
    SHORTLIST_A = 20,
    SHORTLIST_B = 23,
    SHORTLIST_C = 26,
    SHORTLIST_RADIUS = 29,
    SHORTLIST_NORMAL = 30,
    SHORTLIST_ROW = 33,        /* The index of the row that was copied. */
    SHORTLIST_MAX_HEIGHT = 34, /* The drop kernel's upper bound on the sphere's height. */
    COLUMN_COUNT = 35
} Column;

/* The table is kept in pages, so that a row's values lie at fixed offsets. Each column of a page
 * ends with spare floats, which take the overflow of an 8-wide store. */
#define PAGE_ROWS 256U
#define COLUMN_FLOATS (PAGE_ROWS + LANES)
#define PAGE_FLOATS ((size_t)COLUMN_COUNT * COLUMN_FLOATS)

/* The shape and body that some of the cached triangles came from. */
typedef struct ShapeInfo {
    TreadBodyId body;
    uint32_t surface;          /* The body's material id. */
    float grip, drag;          /* The body's TreadBody.grip and TreadBody.drag. */
    float surface_velocity[3]; /* The body's surface velocity in the cache's frame, in m/s. */
    /* This tick's displacement of the body at the cache's origin, in the cache's frame, in m. */
    float displacement[3];
    bool has_surface_velocity; /* True if the surface velocity is not zero. */
    bool is_dynamic;           /* True for a dynamic body or a car. */
    bool is_climbable;         /* The body's TreadBody.is_climbable. */
    /* After a gather with Region.find_containing, true if the shape is convex and contains the
     * origin. */
    bool overlaps;
} ShapeInfo;

static inline bool shape_has_moved(const ShapeInfo *shape) {
    return !vec_is_zero(vec_load(shape->displacement));
}

/* A kernel's result for one triangle. */
typedef struct TriangleHit {
    uint32_t triangle; /* The triangle's row. */
    float value;       /* A height or a distance in m, depending on the kernel. */
    float normal[3];   /* The direction from the triangle toward the shape that was tested. */
    bool on_face;      /* True if the contact is inside the face, and not on an edge or a corner. */
} TriangleHit;

typedef struct TriangleCache {
    float *table;
    size_t capacity; /* The number of rows allocated, which is a whole number of pages. */
    uint32_t count;
    TriangleHit *hits; /* The last kernel's results, with room for one for each triangle. */
    Buffer shapes;     /* A ShapeInfo for each shape that was gathered. */
    uint32_t shape_count;
} TriangleCache;

/* Shape and row indices are stored as floats, which are exact up to this number. */
#define MAX_CACHED_TRIANGLES (1U << 24U)

/* Gives a zeroed cache room for nearly any step. Release the cache even if this fails. */
bool tr_cache_create(TriangleCache *cache, const TreadAllocator *allocator);

/* Makes room for `more` triangles, and for the eight rows that a kernel may write after them. */
bool tr_cache_grow(TriangleCache *cache, const TreadAllocator *allocator, uint32_t more);
void tr_cache_release(TriangleCache *cache, const TreadAllocator *allocator);

static inline bool cache_has_room(const TriangleCache *cache, uint32_t more) {
    return (size_t)cache->count + more + LANES <= cache->capacity;
}

/* Returns the address of one value of the table. */
static inline float *cache_value(const TriangleCache *cache, Column column, uint32_t triangle) {
    return cache->table + triangle / PAGE_ROWS * PAGE_FLOATS + triangle % PAGE_ROWS +
           (size_t)column * COLUMN_FLOATS;
}

/* Moves the overflow of a row's page to the start of the next page, in the columns `from` to
 * `to`. */
void tr_cache_move_overflow(const TriangleCache *cache, uint32_t row, Column from, Column to);

/* Call after an 8-wide store at row `end`, of which `count` rows are in use. Returns the new
 * end. */
static inline uint32_t cache_extend(const TriangleCache *cache, uint32_t end, uint32_t count,
                                    Column from, Column to) {
    if (end % PAGE_ROWS + count > PAGE_ROWS) {
        tr_cache_move_overflow(cache, end, from, to);
    }
    return end + count;
}

static inline Vec3 cache_vector(const TriangleCache *cache, Column column, uint32_t triangle) {
    const float *x = cache_value(cache, column, triangle);
    return vec(x[0], x[COLUMN_FLOATS], x[(size_t)2 * COLUMN_FLOATS]);
}

/* Returns the row of a triangle on the shortlist. */
static inline uint32_t shortlisted_row(const TriangleCache *cache, uint32_t index) {
    return (uint32_t)*cache_value(cache, SHORTLIST_ROW, index);
}

static inline const ShapeInfo *cache_shape(const TriangleCache *cache, uint32_t triangle) {
    const ShapeInfo *shapes = cache->shapes.items;
    return &shapes[(uint32_t)*cache_value(cache, COLUMN_SHAPE, triangle)];
}

typedef struct Triangle {
    Vec3 corners[3];
    double radius;
} Triangle;

static inline Triangle cache_triangle(const TriangleCache *cache, uint32_t triangle) {
    return (Triangle){{cache_vector(cache, COLUMN_A, triangle),
                       cache_vector(cache, COLUMN_B, triangle),
                       cache_vector(cache, COLUMN_C, triangle)},
                      *cache_value(cache, COLUMN_RADIUS, triangle)};
}

#endif
