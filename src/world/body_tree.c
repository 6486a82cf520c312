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
    *leaf = (BodyNode){.box = leaf->box};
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

/* The next node in order that is not beneath this one. */
static const BodyNode *skip(const BodyNode *node) {
    while (node->parent != NULL && side_of(node) == 1) {
        node = node->parent;
    }
    return node->parent != NULL ? node->parent->children[1] : NULL;
}

const BodyNode *tr_body_tree_next(const BodyTree *tree, const BodyNode *previous,
                                  const TreadBox *box) {
    const BodyNode *node = previous != NULL ? skip(previous) : tree->root;
    while (node != NULL) {
        if (!box_touches(&node->box, box)) {
            node = skip(node);
        } else if (is_leaf(node)) {
            break;
        } else {
            node = node->children[0];
        }
    }
    return node;
}
