#include "world/body_tree.h"

static bool is_leaf(const BodyNode *node) { return node->children[0] == NULL; }

static double area_of(TreadBox box) {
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
    node->traits = node->children[0]->traits | node->children[1]->traits;
    node->height = 1 + node->children[taller_side(node)]->height;
}

/* If one child is much the taller, swaps its taller child with the node's shorter one. */
static void balance(BodyNode *node) {
    const int side = taller_side(node);
    BodyNode *tall = node->children[side];
    BodyNode *low = node->children[1 - side];
    if (tall->height > low->height + 1) {
        const int inner = taller_side(tall);
        attach(node, 1 - side, tall->children[inner]);
        attach(tall, inner, low);
        refit(tall);
    }
}

static void refit_upward(BodyNode *node) {
    for (; node != NULL; node = node->parent) {
        balance(node);
        refit(node);
    }
}

/* What putting a box beneath a node adds to the area of the tree's boxes, roughly. */
static double cost_beneath(const BodyNode *node, TreadBox box) {
    return area_of(box_union(node->box, box)) - (is_leaf(node) ? 0 : area_of(node->box));
}

void tr_body_tree_insert(BodyTree *tree, BodyNode *leaf, BodyNode *joint) {
    *leaf = (BodyNode){.box = leaf->box, .traits = leaf->traits};
    BodyNode *sibling = tree->root;
    if (sibling == NULL) {
        tree->root = leaf;
        return;
    }
    while (!is_leaf(sibling)) {
        BodyNode *const *children = sibling->children;
        sibling =
            children[cost_beneath(children[1], leaf->box) < cost_beneath(children[0], leaf->box)];
    }
    replace(tree, sibling, joint);
    attach(joint, 0, sibling);
    attach(joint, 1, leaf);
    refit_upward(joint);
}

BodyNode *tr_body_tree_remove(BodyTree *tree, BodyNode *leaf) {
    BodyNode *joint = leaf->parent;
    if (joint == NULL) {
        tree->root = NULL;
        return NULL;
    }
    replace(tree, joint, joint->children[1 - side_of(leaf)]);
    refit_upward(joint->parent);
    return joint;
}

void tr_body_tree_mark(BodyNode *leaf, uint32_t traits) {
    for (BodyNode *node = leaf; node != NULL && (node->traits & traits) != traits;
         node = node->parent) {
        node->traits |= traits;
    }
}

/* In one branch: a processor cannot guess which of the six sides will part two boxes. */
static inline bool is_sought(const BodyNode *node, const BodySearch *search) {
    const Vec3 gaps =
        vec_max(vec_sub(node->box.min, search->box->max), vec_sub(search->box->min, node->box.max));
    const bool has_traits =
        (node->traits & search->any) != 0 && (node->traits & search->all) == search->all;
    return max_d(max_d(gaps.x, gaps.y), gaps.z) <= 0 && has_traits;
}

/* From a node that is sought. It calls itself no deeper than the tree, which is balanced. */
/* NOLINTNEXTLINE(misc-no-recursion) */
static void descend(const BodyNode *node, const BodySearch *search) {
    while (!is_leaf(node)) {
        const bool first = is_sought(node->children[0], search);
        const bool second = is_sought(node->children[1], search);
        if (first == second) {
            if (!first) {
                return;
            }
            descend(node->children[0], search);
        }
        node = node->children[second];
    }
    search->meet(search->context, node);
}

void tr_body_tree_search(const BodyTree *tree, const BodySearch *search) {
    if (tree->root != NULL && is_sought(tree->root, search)) {
        descend(tree->root, search);
    }
}
