/* A mesh's search tree: eight children a node, and up to eight triangles a leaf. */
#ifndef TREAD_WORLD_TREE_H
#define TREAD_WORLD_TREE_H

#include "collide/sink.h"

/* A child is a node's index, or a leaf's first triangle, above four bits that hold the leaf's
 * triangle count. Those are 0 for a node. */
#define CHILD_COUNT_BITS 4U
#define MAX_MESH_TRIANGLES 100000000U

/* Below this depth every split is in the middle, which bounds the depth at twice as much. */
#define FREE_DEPTH 28U
#define TREE_STACK_SIZE (2 * FREE_DEPTH * LANES)

/* Each node starts a cache line, so that no load of eight numbers spans two. */
#define CACHE_LINE 64U

typedef struct TreeNode {
    float min[3][LANES]; /* an unused child has an empty box */
    float max[3][LANES];
    uint32_t children[LANES];
    uint32_t leaves; /* a bit for each child that is one */
    uint32_t padding[LANES - 1];
} TreeNode;

typedef struct Tree {
    void *node_memory;
    TreeNode *nodes; /* within that. The root is first */
    uint32_t node_count;
    float *runs; /* each leaf's Pack, one after another */
    uint32_t triangle_count;
} Tree;

/* A triangle while the tree is built. */
typedef struct TreeItem {
    FloatBox box;
    uint32_t triangle;
} TreeItem;

/* Makes the nodes, and puts `items` in the order of the leaves. False if memory runs out. */
bool tr_tree_build(Tree *tree, TreeItem *items, const TreadAllocator *allocator);

/* Gives the sink every leaf that touches the box, and says whether it wants more. One for each
 * instruction set. */
bool tr_tree_gather_plain(const Tree *tree, const FloatBox *box, TreadSink *sink);
bool tr_tree_gather_sse2(const Tree *tree, const FloatBox *box, TreadSink *sink);
bool tr_tree_gather_avx2(const Tree *tree, const FloatBox *box, TreadSink *sink);
bool tr_tree_gather_neon(const Tree *tree, const FloatBox *box, TreadSink *sink);
bool tr_tree_gather_wasm(const Tree *tree, const FloatBox *box, TreadSink *sink);

/* With room to align them. */
static inline size_t nodes_allocated(const Tree *tree) { return (size_t)tree->node_count + 1; }

static inline uint32_t child_triangles(uint32_t child) {
    return child & ((1U << CHILD_COUNT_BITS) - 1);
}
static inline uint32_t child_index(uint32_t child) { return child >> CHILD_COUNT_BITS; }

#endif
