/* The 8-wide work on a patch. Each kernel is written once, in kernel_*.h, and compiled for every
 * instruction set. Those that return a count leave that many findings in the patch. */
#ifndef TREAD_COLLIDE_KERNELS_H
#define TREAD_COLLIDE_KERNELS_H

#include "collide/triangle_cache.h"

/* Floats lose about 0.01 mm on a triangle that reaches this far from the patch's origin, in
 * metres. Larger ones are cut down first. */
#define HUGE_REACH 128.0F

typedef struct FloatBox {
    float min[3], max[3];
} FloatBox;

/* Takes a shape's own coordinates to the patch's: axes * (point - pivot) + shift. The pivot lies
 * near the patch, so the subtraction is exact however far that is from the shape's origin. */
typedef struct Placement {
    bool is_turned; /* or scaled; if not, the axes are not set */
    float axes[3][3];
    float pivot[3];
    float shift[3];
    FloatBox wanted; /* in the patch's coordinates if it is turned, and in its own if not */
    float radius;
    float shape;
} Placement;

/* Up to eight triangles, as nine runs of `count` floats: every a.x, every a.y, and so on to c.z.
 * Seven more floats after the last run must be readable. */
typedef struct Pack {
    const float *runs;
    uint32_t count;
} Pack;

/* Writes corner `corner % 3` of triangle `corner / 3` into the runs of a pack of `count`. */
static inline void pack_corner(float *runs, size_t count, size_t corner, Vec3 point) {
    float *x = runs + 3 * (corner % 3) * count + corner / 3;
    x[0] = (float)point.x;
    x[count] = (float)point.y;
    x[2 * count] = (float)point.z;
}

/* A sphere that is lowered along -Y. */
typedef struct Drop {
    float x, z;
    float radius;
    float lowest, highest; /* only contacts between these heights count */
    float walkable_y;      /* a face whose normal has this much Y hides the edges below it */
} Drop;

typedef struct Dropped {
    uint32_t count;
    /* Nothing above `lowest` was left out, so all the way down to its highest rest the sphere meets
     * nothing in the patch. */
    bool is_open;
} Dropped;

/* An upright segment, and how far around it to look. */
typedef struct Upright {
    float bottom[3];
    float length;
    float reach;
} Upright;

/* How far a list of packs has been added. */
typedef struct Added {
    uint32_t packs;
    unsigned huge; /* a bit for each triangle of the last that was left out */
} Added;

typedef struct Kernels {
    /* Places the packs' triangles and adds those that are wanted; the patch must have room for all.
     * It stops after a pack with huge ones. */
    Added (*add)(TriangleCache *cache, const Placement *placement, const Pack *packs,
                 uint32_t count);

    /* Works out normals and bounds. Call it after the last `add` and before any search. */
    void (*prepare)(TriangleCache *cache);

    /* Finds the triangles whose bounds touch a box. */
    uint32_t (*pick)(TriangleCache *cache, const FloatBox *box);

    /* Finds where the sphere would rest on each triangle. The value is its centre's height. */
    Dropped (*drop)(TriangleCache *cache, const Drop *drop);

    /* Finds the triangles within reach. The value is the distance from the segment. */
    uint32_t (*touch)(TriangleCache *cache, const Upright *upright);
} Kernels;

extern const Kernels tr_kernels_plain;
extern const Kernels tr_kernels_sse2;
extern const Kernels tr_kernels_avx2;
extern const Kernels tr_kernels_neon;
extern const Kernels tr_kernels_wasm;

/* A box in floats that holds all of `box`. */
static inline FloatBox float_box(TreadBox box) {
    const double rounding = FLT_EPSILON;
    FloatBox result;
    vec_store(result.min, vec_add_scaled(box.min, vec_abs(box.min), -rounding));
    vec_store(result.max, vec_add_scaled(box.max, vec_abs(box.max), rounding));
    return result;
}

#endif
