/* A balanced binary tree of boxes that come, go and move: it finds the bodies near a place. */
#ifndef TREAD_WORLD_BODY_TREE_H
#define TREAD_WORLD_BODY_TREE_H

#include "base/vec.h"

typedef struct BodyNode BodyNode;

/* The owner supplies the nodes, so the tree never allocates and no change to it can fail. */
struct BodyNode {
    TreadBox box;
    BodyNode *parent;
    BodyNode *children[2]; /* NULL in a leaf */
    int height;
    uint32_t traits; /* bits that a search can ask for: all that any leaf beneath has had */
};

typedef struct BodyTree {
    BodyNode *root;
} BodyTree;

/* Adds a leaf, whose box must be set. `joint` becomes its parent, unless the tree is empty. */
void tr_body_tree_insert(BodyTree *tree, BodyNode *leaf, BodyNode *joint);

/* Returns the joint that is no longer needed, or NULL if the leaf was alone. */
BodyNode *tr_body_tree_remove(BodyTree *tree, BodyNode *leaf);

/* Gives a leaf more traits. It never loses one. */
void tr_body_tree_mark(BodyNode *leaf, uint32_t traits);

/* The leaves that touch a box, and have any of some traits and all of some others. */
typedef struct BodySearch {
    const TreadBox *box;
    uint32_t any, all;
    void (*meet)(void *context, const BodyNode *leaf);
    void *context;
} BodySearch;

void tr_body_tree_search(const BodyTree *tree, const BodySearch *search);

#endif
