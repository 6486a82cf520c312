/* A mesh's bounding volume hierarchy (BVH), with eight children in a node and up to eight triangles
 * in a leaf. */
#ifndef TREAD_WORLD_BVH_H
#define TREAD_WORLD_BVH_H

#include "collide/sink.h"
#include "collide/sink_triangles.h"

#define MAX_MESH_TRIANGLES 100000000U

/* Deeper than this, every split halves the triangles, so the depth never exceeds twice this
 * value. */
#define MAX_SAH_DEPTH 28U
#define BVH_STACK_SIZE (2 * MAX_SAH_DEPTH * LANES)

/* Each node starts on a cache line, so that no 8-wide load spans two lines. */
#define CACHE_LINE 64U

typedef struct BvhNode {
    float min[3][LANES]; /* The children's bounds. An unused child has an empty box. */
    float max[3][LANES];
    /* A child that is a leaf is the code of a pack. Any other has a count of 0, and the index of
     * its node in place of a triangle's. */
    uint32_t children[LANES];
    uint32_t leaf_mask; /* A bit for each child that is a leaf. */
    uint32_t padding[LANES - 1];
} BvhNode;

typedef struct Bvh {
    void *node_memory;
    BvhNode *nodes; /* The nodes, aligned within `node_memory`. The root is first. */
    uint32_t node_count;
    float *coordinates; /* The leaves' TrianglePack data, one leaf after another. */
    uint32_t triangle_count;
} Bvh;

/* A triangle's bounds and index, while the BVH is being built. */
typedef struct BvhItem {
    FloatBox box;
    uint32_t triangle;
} BvhItem;

/* Builds the nodes, and puts `items` in the order of the leaves. Returns false if memory runs
 * out. */
bool tr_bvh_build(Bvh *bvh, BvhItem *items, const TreadAllocator *allocator);

/* These functions give the sink every leaf that its search meets, and return whether the sink wants
 * more. There is one for each instruction set. */
bool tr_bvh_gather_plain(const Bvh *bvh, TreadSink *sink);
bool tr_bvh_gather_sse2(const Bvh *bvh, TreadSink *sink);
bool tr_bvh_gather_avx2(const Bvh *bvh, TreadSink *sink);
bool tr_bvh_gather_neon(const Bvh *bvh, TreadSink *sink);
bool tr_bvh_gather_wasm(const Bvh *bvh, TreadSink *sink);

static inline bool gather_bvh(const Bvh *bvh, TreadSink *sink) {
#if TREAD_X86
    if (sink->query->simd == TREAD_SIMD_AVX2) {
        return tr_bvh_gather_avx2(bvh, sink);
    }
    if (sink->query->simd == TREAD_SIMD_SSE2) {
        return tr_bvh_gather_sse2(bvh, sink);
    }
#elif TREAD_NEON
    if (sink->query->simd == TREAD_SIMD_NEON) {
        return tr_bvh_gather_neon(bvh, sink);
    }
#endif
#if TREAD_WASM
    /* A module with any SIMD needs it throughout, and is smaller without the plain traversal. */
    return tr_bvh_gather_wasm(bvh, sink);
#else
    return tr_bvh_gather_plain(bvh, sink);
#endif
}

/* One extra node is allocated, to leave room for aligning the array. */
static inline size_t nodes_allocated(const Bvh *bvh) { return (size_t)bvh->node_count + 1; }

static inline uint32_t child_triangles(uint32_t child) {
    return child & ((1U << PACK_COUNT_BITS) - 1);
}
static inline uint32_t child_index(uint32_t child) { return child >> PACK_COUNT_BITS; }

#endif
