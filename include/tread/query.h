/* Collision queries: ray casts, shape casts and overlap tests. */
#ifndef TREAD_QUERY_H
#define TREAD_QUERY_H

#include "scene.h"

/* A query context: a scene, with one thread's scratch memory. Every step, cast and overlap test
 * takes one. Any number of threads may work on one scene at once, each with a query of its own. */
typedef struct TreadQuery TreadQuery;

/* Makes a query for a scene. The scene's `context`, such as its TreadWorld, must outlive the
 * query. */
TREAD_API TreadStatus tread_query_create(TreadScene scene, const TreadAllocator *allocator,
                                         TreadQuery **query);

/* Frees a query. NULL is ignored. */
TREAD_API void tread_query_destroy(TreadQuery *query);

/* The SIMD instruction sets. All of them give bit-identical results. */
typedef enum TreadSimd {
    TREAD_SIMD_NONE, /* Plain C. */
    TREAD_SIMD_SSE2, /* SSE2 on x86, 128 bits wide. */
    TREAD_SIMD_AVX2, /* AVX2 on x86, 256 bits wide. */
    TREAD_SIMD_NEON, /* NEON on Arm, 128 bits wide. */
    TREAD_SIMD_WASM  /* WebAssembly SIMD, 128 bits wide. */
} TreadSimd;

/* Makes a query use the widest available instruction set that is no wider than `most`, and returns
 * that set. A new query uses the widest set that the processor has. */
TREAD_API TreadSimd tread_query_limit_simd(TreadQuery *query, TreadSimd most);

/* Reads one of the triangles that the query last fetched from its scene, in world space, for debug
 * drawing. Returns false once `index` is past the last triangle. A sphere appears as its centre,
 * and a capsule as its axis. An idle walker's step may fetch nothing. */
TREAD_API bool tread_query_gathered(const TreadQuery *query, uint32_t index, TreadVec3 corners[3]);

/* The closest hit of a ray cast or a shape cast, in world space. A cast of no length that starts
 * inside a body has a `normal` of zero. */
typedef struct TreadHit {
    bool found;      /* Whether anything was hit. If not, `fraction` is 1 and the rest is zero. */
    double fraction; /* Fraction of the displacement before the hit; 0 if the cast starts inside. */
    TreadVec3 point; /* Contact point on the surface that was hit, in m. */
    TreadVec3 normal; /* Unit contact normal, from the surface toward the ray or the shape. */
    TreadBodyId body; /* Id of the body that was hit. */
    uint32_t surface; /* Material id of the surface that was hit. */
} TreadHit;

/* Casts a ray from `start` along the displacement `travel`, which may be up to 1,000 km long.
 * Triangles are hit from both sides. A miss is no error. */
TREAD_API TreadStatus tread_cast_ray(TreadQuery *query, TreadVec3 start, TreadVec3 travel,
                                     TreadFilter filter, TreadHit *hit);

/* Makes a shape cast (a sweep): moves a convex shape from `start` along the displacement `travel`,
 * which may be up to 1,000 km long, and finds its first hit. Triangles are hit from both sides. A
 * shape that only touches a surface can still move along the surface or away from it. */
TREAD_API TreadStatus tread_cast_convex(TreadQuery *query, const TreadConvex *convex,
                                        TreadPose start, TreadVec3 travel, TreadFilter filter,
                                        TreadHit *hit);

/* Finds the bodies that overlap or touch a convex shape. `count` receives how many there are, and
 * `bodies` receives the first `capacity` of their ids. With a capacity of 0, `bodies` may be
 * NULL. */
TREAD_API TreadStatus tread_overlap(TreadQuery *query, const TreadConvex *convex, TreadPose pose,
                                    TreadFilter filter, TreadBodyId *bodies, uint32_t capacity,
                                    uint32_t *count);

#endif
