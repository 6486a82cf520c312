/* The kernels are the 8-wide SIMD loops over a triangle cache. Each is written once, in
 * collide/kernels/, and compiled for every instruction set. A kernel that returns a count leaves
 * that many hits in the cache. */
#ifndef TREAD_COLLIDE_KERNELS_H
#define TREAD_COLLIDE_KERNELS_H

#include "collide/triangle_cache.h"

/* Floats lose about 0.01 mm on a triangle that extends this far from the cache's origin, in m. A
 * larger triangle is oversized, and is clipped in doubles first. */
#define MAX_FLOAT_EXTENT 128.0F

typedef struct FloatBox {
    float min[3], max[3];
} FloatBox;

/* Takes a shape's local coordinates to the cache's: axes * (point - pivot) + translation. The pivot
 * lies near the cache's origin, so the subtraction is exact however far away the shape's origin
 * is. */
typedef struct ShapeTransform {
    bool uses_axes; /* True if the shape is rotated or scaled. Otherwise `axes` is not set. */
    float axes[3][3];
    float pivot[3];
    float translation[3];
    /* The box to gather: in the cache's coordinates if `uses_axes`, and in the shape's
     * otherwise. */
    FloatBox query_box;
    float rounding; /* How far from that box a triangle is still gathered, in m. */

    float radius; /* The shape's rounding radius, in m. */
    float shape;  /* The index of the shape's ShapeInfo. */
} ShapeTransform;

/* Up to eight triangles, as nine arrays of `count` floats: every a.x, every a.y, and so on to c.z.
 * Seven more floats after the last array must be readable. */
typedef struct TrianglePack {
    const float *coordinates;
    uint32_t count;
} TrianglePack;

/* A pack's code has its triangle count in this many low bits. The higher bits hold the index of its
 * first triangle, in an array of packs that lie one after another. */
#define PACK_COUNT_BITS 4U

/* Some of the packs in one array. */
typedef struct PackList {
    const float *coordinates;
    const uint32_t *codes;
    uint32_t count;
} PackList;

static inline TrianglePack pack_at(const PackList *packs, uint32_t index) {
    const uint32_t code = packs->codes[index];
    return (TrianglePack){packs->coordinates + 9 * (size_t)(code >> PACK_COUNT_BITS),
                          code & ((1U << PACK_COUNT_BITS) - 1)};
}

/* A convex shape's faces, packed once so that no gather has to. */
typedef struct PackedFaces {
    TreadBox bounds; /* The bounds of the shape's points, without its scale or radius. */
    const float *coordinates;
    const uint32_t *codes; /* One for each pack. All but the last pack are full. */
} PackedFaces;

static inline uint32_t pack_count(uint32_t triangles) { return (triangles + LANES - 1) / LANES; }

/* Writes corner `corner % 3` of triangle `corner / 3` into a pack of `count` triangles. */
static inline void pack_set_corner(float *coordinates, size_t count, size_t corner, Vec3 point) {
    float *x = coordinates + 3 * (corner % 3) * count + corner / 3;
    x[0] = (float)point.x;
    x[count] = (float)point.y;
    x[2 * count] = (float)point.z;
}

/* Packs `count` triangles from `first` on. Without indices, every three points are a triangle. */
static inline void pack_triangles(float *coordinates, const float *points, const uint32_t *indices,
                                  size_t first, size_t count) {
    for (size_t i = 0; i < 3 * count; i++) {
        const size_t point = indices != NULL ? indices[3 * first + i] : 3 * first + i;
        pack_set_corner(coordinates, count, i, vec_load(points + 3 * point));
    }
}

/* A sphere that is cast down along -Y, through (x, z). */
typedef struct SphereDrop {
    float x, z;
    float radius;
    float lowest, highest; /* The range of heights in which a contact point counts, in m. */
    /* The smallest Y of a walkable normal. A walkable face, or its edge, may hide the edges that
     * would stop the sphere lower. */
    float walkable_y;
    float min_face_y; /* A triangle whose normal has less Y than this, up or down, is skipped. */
} SphereDrop;

typedef struct DropResult {
    uint32_t count; /* The number of hits. */
    /* True if no contact above the bottom of the range was skipped. The sphere then touches nothing
     * in the cache until its highest hit. */
    bool is_complete;
} DropResult;

/* A plane that is not steep, and the point of it that a capsule's base would stand on. */
typedef struct GroundPlane {
    float contact[3], normal[3];
} GroundPlane;

#define NO_ROW UINT32_MAX

typedef struct PlaneResult {
    uint32_t face;   /* The row of a face in the plane that has the contact inside it, or NO_ROW. */
    bool has_rising; /* Some triangle rises above the plane. */
} PlaneResult;

/* A vertical segment, and the distance around it within which triangles are found. All are in m. */
typedef struct VerticalSegment {
    float bottom[3];
    float length;
    float reach;
} VerticalSegment;

/* The part of an oriented box that is within some bounds, in the cache's coordinates. */
typedef struct BoxSearch {
    FloatBox bounds;
    float centre[3];
    float axes[3][3]; /* The box's X, Y and Z axes, each of length 1. */
    float half_extents[3];
} BoxSearch;

/* How much of a list of packs has been added to the cache. */
typedef struct AddResult {
    uint32_t packs;     /* The number of packs that were read. */
    unsigned oversized; /* A bit for each oversized triangle of the last pack that was read. */
} AddResult;

typedef struct Kernels {
    /* Transforms the packs' triangles, and adds those that overlap the query box. The cache must
     * have room for all. The kernel leaves out oversized triangles, and stops after a pack that has
     * any. */
    AddResult (*add)(TriangleCache *cache, const ShapeTransform *transform, const PackList *packs);

    /* Looks for a face in the plane under its contact point, and for anything above the plane. */
    PlaneResult (*follow_plane)(const TriangleCache *cache, const GroundPlane *plane);

    /* Computes normals and bounds. Call it after the last `add` and before any kernel below. */
    void (*prepare)(TriangleCache *cache);

    /* Shortlists the triangles whose bounds overlap a box, and leaves the hits alone. */
    uint32_t (*overlap_box)(TriangleCache *cache, const FloatBox *box);

    /* Casts the sphere down onto each triangle. A hit's value is the height of the sphere's
     * centre. */
    DropResult (*drop_sphere)(TriangleCache *cache, const SphereDrop *drop);

    /* Finds the triangles near the segment. A hit's value is its distance from the segment. */
    uint32_t (*near_segment)(TriangleCache *cache, const VerticalSegment *segment);

    /* Finds the triangles that touch an oriented box, and some that are only near it. A hit has
     * only its `triangle` set. */
    uint32_t (*near_box)(TriangleCache *cache, const BoxSearch *box);
} Kernels;

extern const Kernels tr_kernels_plain;
extern const Kernels tr_kernels_sse2;
extern const Kernels tr_kernels_avx2;
extern const Kernels tr_kernels_neon;
extern const Kernels tr_kernels_wasm;

/* Converts a box to the nearest floats. Rounding keeps order, so the result still overlaps every
 * box of floats that the original does. */
static inline FloatBox nearest_float_box(TreadBox box) {
    FloatBox result;
    vec_store(result.min, box.min);
    vec_store(result.max, box.max);
    return result;
}

/* Converts a box to floats, rounding outward. */
static inline FloatBox float_box(TreadBox box) {
    const double rounding = FLT_EPSILON;
    FloatBox result;
    vec_store(result.min, vec_add_scaled(box.min, vec_abs(box.min), -rounding));
    vec_store(result.max, vec_add_scaled(box.max, vec_abs(box.max), rounding));
    return result;
}

#endif
