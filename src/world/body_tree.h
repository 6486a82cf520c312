/* The world's broad phase: a balanced, dynamic tree of bounding boxes (an AABB tree). */
#ifndef TREAD_WORLD_BODY_TREE_H
#define TREAD_WORLD_BODY_TREE_H

#include "base/vec.h"

/* The tree is balanced, and could not be this high with all the leaves that memory can hold. */
#define MAX_TREE_HEIGHT 128

typedef struct BodyNode BodyNode;

/* The tree's owner supplies the nodes, so the tree never allocates and no change to it can fail. */
struct BodyNode {
    TreadBox box;
    BodyNode *parent;
    BodyNode *children[2]; /* Both are NULL in a leaf. */
    int height;
    uint32_t flags; /* The bits that a query can ask for: all that any leaf below has had. */
};

typedef struct BodyTree {
    BodyNode *root;
} BodyTree;

/* Adds a leaf, whose box must be set. The unused node `internal` becomes the leaf's parent, unless
 * the tree is empty. */
void tr_body_tree_insert(BodyTree *tree, BodyNode *leaf, BodyNode *internal);

/* Returns the internal node that is no longer needed, or NULL if the leaf was the root. */
BodyNode *tr_body_tree_remove(BodyTree *tree, BodyNode *leaf);

/* Adds flags to a leaf and its ancestors. A leaf never loses a flag. */
void tr_body_tree_add_flags(BodyNode *leaf, uint32_t flags);

/* A search for the leaves that overlap `box`, and have at least one of `flags`. */
typedef struct BodyTreeSearch {
    TreadBox box;
    uint32_t flags;
    unsigned count; /* The number of nodes on the stack, each of which matches. */
    const BodyNode *stack[MAX_TREE_HEIGHT];
} BodyTreeSearch;

/* Pushes a node if it matches. That takes no branch, since a processor cannot predict which of six
 * sides will separate two boxes. */
static inline void body_tree_try(BodyTreeSearch *search, const BodyNode *node) {
    const Vec3 gaps =
        vec_max(vec_sub(node->box.min, search->box.max), vec_sub(search->box.min, node->box.max));
    search->stack[search->count] = node;
    search->count += (unsigned)((node->flags & search->flags) != 0) &
                     (unsigned)(max_d(max_d(gaps.x, gaps.y), gaps.z) <= 0);
}

/* The root is taken to match, so a tree of one leaf gives that leaf to any search. */
static inline void body_tree_begin(BodyTreeSearch *search, const BodyTree *tree,
                                   const TreadBox *box, uint32_t flags) {
    search->box = *box;
    search->flags = flags;
    search->stack[0] = tree->root;
    search->count = tree->root != NULL;
}

/* Returns the next leaf, or NULL if there is none left. */
static inline const BodyNode *body_tree_next(BodyTreeSearch *search) {
    while (search->count > 0) {
        const BodyNode *node = search->stack[--search->count];
        if (node->children[0] == NULL) {
            return node;
        }
        body_tree_try(search, node->children[0]);
        body_tree_try(search, node->children[1]);
    }
    return NULL;
}

#endif
