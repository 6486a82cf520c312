#include "world/body_tree.h"

/* Two siblings may differ this much in height, which leaves room to group bodies by place. */
#define MAX_IMBALANCE 3

static bool is_leaf(const BodyNode *node) { return node->children[0] == NULL; }

static double relative_area(TreadBox box) {
    const Vec3 half = box_half(box);
    return half.x * half.y + half.y * half.z + half.z * half.x;
}

static int side_of(const BodyNode *node) { return node->parent->children[1] == node; }
static int taller_side(const BodyNode *node) {
    return node->children[1]->height > node->children[0]->height;
}

static void attach(BodyNode *parent, int side, BodyNode *child) {
    parent->children[side] = child;
    child->parent = parent;
}

static void replace(BodyTree *tree, const BodyNode *old, BodyNode *node) {
    if (old->parent != NULL) {
        attach(old->parent, side_of(old), node);
    } else {
        tree->root = node;
        node->parent = NULL;
    }
}

static void refit(BodyNode *node) {
    node->box = box_union(node->children[0]->box, node->children[1]->box);
    node->flags = node->children[0]->flags | node->children[1]->flags;
    node->height = 1 + node->children[taller_side(node)]->height;
}

/* Swaps the child `inner` of a node's child on one side with the child on the other side. */
static void rotate(BodyNode *node, int side, int inner) {
    BodyNode *branch = node->children[side];
    BodyNode *sibling = node->children[1 - side];
    attach(node, 1 - side, branch->children[inner]);
    attach(branch, inner, sibling);
    refit(branch);
}

/* If one child is too much taller, swaps that child's taller child with the node's shorter
 * child. */
static void balance(BodyNode *node) {
    const int side = taller_side(node);
    const BodyNode *taller = node->children[side];
    const BodyNode *shorter = node->children[1 - side];
    if (taller->height > shorter->height + MAX_IMBALANCE) {
        rotate(node, side, taller_side(taller));
    }
}

static bool are_balanced(int a, int b) { return a - b <= MAX_IMBALANCE && b - a <= MAX_IMBALANCE; }

/* Returns the area that a child saves if its own child `inner` trades places with its sibling, or 0
 * if that would unbalance the tree. */
static double rotation_gain(const BodyNode *child, const BodyNode *sibling, int inner) {
    const BodyNode *kept = child->children[1 - inner];
    const int height = 1 + (kept->height > sibling->height ? kept->height : sibling->height);
    return are_balanced(kept->height, sibling->height) &&
                   are_balanced(height, child->children[inner]->height)
               ? relative_area(child->box) - relative_area(box_union(kept->box, sibling->box))
               : 0;
}

/* Makes the tree rotation that saves the most surface area, if any does. */
static void tighten(BodyNode *node) {
    int best = -1;
    double best_gain = 0;
    for (int i = 0; i < 4; i++) {
        const BodyNode *child = node->children[i / 2];
        const double gain =
            is_leaf(child) ? 0 : rotation_gain(child, node->children[1 - i / 2], i % 2);
        best = gain > best_gain ? i : best;
        best_gain = max_d(gain, best_gain);
    }
    if (best >= 0) {
        rotate(node, best / 2, best % 2);
    }
}

static void refit_upward(BodyNode *node) {
    for (; node != NULL; node = node->parent) {
        balance(node);
        tighten(node);
        refit(node);
    }
}

/* Estimates how much the tree's surface area grows if a box is inserted below a node. */
static double insertion_cost(const BodyNode *node, TreadBox box) {
    return relative_area(box_union(node->box, box)) -
           (is_leaf(node) ? 0 : relative_area(node->box));
}

void tr_body_tree_insert(BodyTree *tree, BodyNode *leaf, BodyNode *internal) {
    *leaf = (BodyNode){.box = leaf->box, .flags = leaf->flags};
    BodyNode *sibling = tree->root;
    if (sibling == NULL) {
        tree->root = leaf;
        return;
    }
    while (!is_leaf(sibling)) {
        BodyNode *const *children = sibling->children;
        sibling = children[insertion_cost(children[1], leaf->box) <
                           insertion_cost(children[0], leaf->box)];
    }
    replace(tree, sibling, internal);
    attach(internal, 0, sibling);
    attach(internal, 1, leaf);
    refit_upward(internal);
}

BodyNode *tr_body_tree_remove(BodyTree *tree, BodyNode *leaf) {
    BodyNode *internal = leaf->parent;
    if (internal == NULL) {
        tree->root = NULL;
        return NULL;
    }
    replace(tree, internal, internal->children[1 - side_of(leaf)]);
    refit_upward(internal->parent);
    return internal;
}

void tr_body_tree_add_flags(BodyNode *leaf, uint32_t flags) {
    for (BodyNode *node = leaf; node != NULL && (node->flags & flags) != flags;
         node = node->parent) {
        node->flags |= flags;
    }
}
