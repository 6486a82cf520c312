/* The world's broad phase: a balanced, dynamic tree of bounding boxes (an AABB tree). */
#ifndef TREAD_WORLD_BODY_TREE_H
#define TREAD_WORLD_BODY_TREE_H

#include "base/vec.h"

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

/* Visits the leaves that overlap `box`, and have at least one of `any_flags` and all of
 * `all_flags`. */
typedef struct BodyTreeQuery {
    const TreadBox *box;
    uint32_t any_flags, all_flags;
    void (*visit)(void *context, const BodyNode *leaf);
    void *context;
} BodyTreeQuery;

void tr_body_tree_query(const BodyTree *tree, const BodyTreeQuery *query);

#endif
