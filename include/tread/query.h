/* A query is a scene with one thread's scratch memory. Every step, cast and overlap test takes
 * one. Any number of threads may work on one scene at once, each with a query of its own. */
#ifndef TREAD_QUERY_H
#define TREAD_QUERY_H

#include "scene.h"

typedef struct TreadQuery TreadQuery;

/* The scene's context must outlive the query. Destroying NULL does nothing. */
TREAD_API TreadStatus tread_query_create(TreadScene scene, const TreadAllocator *allocator,
                                         TreadQuery **query);
TREAD_API void tread_query_destroy(TreadQuery *query);

/* Instruction sets. All give the same bits. */
typedef enum TreadSimd {
    TREAD_SIMD_NONE, /* plain C */
    TREAD_SIMD_SSE2,
    TREAD_SIMD_AVX2, /* 256 bits wide, where the others are 128 */
    TREAD_SIMD_NEON,
    TREAD_SIMD_WASM
} TreadSimd;

/* A new query uses the widest set that the processor has. This picks the widest that is no wider
 * than `most`, and returns it. */
TREAD_API TreadSimd tread_query_limit_simd(TreadQuery *query, TreadSimd most);

/* For debug drawing: the triangles that the query last gathered, in the world. Returns false once
 * `index` is past the last. Spheres and capsules appear as their centres and axes. */
TREAD_API bool tread_query_gathered(const TreadQuery *query, uint32_t index, TreadVec3 corners[3]);

/* The first thing in the way of a cast. */
typedef struct TreadHit {
    bool found;       /* if false, fraction is 1 and the rest is zero */
    double fraction;  /* of the travel, 0 to 1; 0 if the cast starts inside something */
    TreadVec3 point;  /* on the surface that was hit */
    TreadVec3 normal; /* length 1, from that surface toward the cast */
    TreadBodyId body; /* that was hit */
    uint32_t surface; /* that body's */
} TreadHit;

/* Casts go from a start along `travel`, which may be up to 1,000 km long. Triangles are hit from
 * both sides. A shape that only touches a surface can still move along it or away from it. */
TREAD_API TreadStatus tread_cast_ray(TreadQuery *query, TreadVec3 start, TreadVec3 travel,
                                     TreadFilter filter, TreadHit *hit);
TREAD_API TreadStatus tread_cast_convex(TreadQuery *query, const TreadConvex *convex,
                                        TreadPose start, TreadVec3 travel, TreadFilter filter,
                                        TreadHit *hit);

/* Finds the bodies that overlap or touch a shape. `count` receives how many there are, and
 * `bodies` the first `capacity` of them. With a capacity of 0, `bodies` may be NULL. */
TREAD_API TreadStatus tread_overlap(TreadQuery *query, const TreadConvex *convex, TreadPose pose,
                                    TreadFilter filter, TreadBodyId *bodies, uint32_t capacity,
                                    uint32_t *count);

#endif
