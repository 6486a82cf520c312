/* Searching a tree, for a file that has chosen an instruction set. */
#ifndef TREAD_WORLD_TREE_WALK_H
#define TREAD_WORLD_TREE_WALK_H

#include "base/lanes_vectors.h"
#include "world/tree.h"

/* The sink gets leaves when there are this many, or at the end. */
#define LEAVES_AT_ONCE 32U

/* NOLINTBEGIN(clang-analyzer-core.CallAndMessage): it cannot see what a vector's store writes */
LANE_FUNCTION bool give_leaves(const Tree *tree, const uint32_t *leaves, uint32_t count,
                               TreadSink *sink) {
    Pack packs[LEAVES_AT_ONCE + LANES];
    for (uint32_t i = 0; i < count; i++) {
        packs[i] =
            (Pack){tree->runs + 9 * (size_t)child_index(leaves[i]), child_triangles(leaves[i])};
    }
    return tr_sink_packs(sink, packs, count);
}

/* Adds the chosen children to a list, with no branch for the processor to guess. */
LANE_FUNCTION uint32_t append(uint32_t *list, uint32_t count, const TreeNode *node,
                              unsigned chosen) {
    const Packing packing = packing_of(chosen);
    copy_packed(list + count, node->children, packing);
    return count + packed_count(packing);
}

LANE_FUNCTION Box8 boxes_of(const TreeNode *node) {
    return (Box8){{f8_load(node->min[0]), f8_load(node->min[1]), f8_load(node->min[2])},
                  {f8_load(node->max[0]), f8_load(node->max[1]), f8_load(node->max[2])}};
}

LANE_FUNCTION bool walk_tree(const Tree *tree, const FloatBox *box, TreadSink *sink) {
    uint32_t stack[TREE_STACK_SIZE + LANES];
    uint32_t leaves[LEAVES_AT_ONCE + LANES];
    const TreeNode *node = tree->nodes;
    uint32_t waiting = 0;
    bool goes_on = true;
    while (node != NULL && goes_on) {
        const Box8 wanted = {v8(box->min), v8(box->max)};
        uint32_t found = 0;
        while (node != NULL && found < LEAVES_AT_ONCE) {
            const unsigned touched = m8_bits(box8_touches(boxes_of(node), wanted));
            unsigned inner = touched & ~node->leaves;
            found = append(leaves, found, node, touched & node->leaves);
            if (inner != 0) {
                /* Going straight to one child saves a wait for the stack. */
                const uint32_t child = node->children[take_lane(&inner)];
                waiting = append(stack, waiting, node, inner);
                node = &tree->nodes[child_index(child)];
            } else {
                node = waiting > 0 ? &tree->nodes[child_index(stack[--waiting])] : NULL;
            }
        }
        goes_on = give_leaves(tree, leaves, found, sink);
    }
    return goes_on;
}
/* NOLINTEND(clang-analyzer-core.CallAndMessage) */

#endif
