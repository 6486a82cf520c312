/* Searching a tree, for a file that has chosen an instruction set. */
#ifndef TREAD_WORLD_TREE_WALK_H
#define TREAD_WORLD_TREE_WALK_H

#include "base/lanes_vectors.h"
#include "world/tree.h"

/* The sink gets this many leaves at a time. */
#define LEAVES_AT_ONCE 32U

LANE_FUNCTION bool walk_tree(const Tree *tree, const FloatBox *box, TreadSink *sink) {
    uint32_t stack[TREE_STACK_SIZE];
    Pack leaves[LEAVES_AT_ONCE];
    uint32_t waiting = 0;
    uint32_t found = 0;
    stack[waiting++] = 0;
    while (waiting > 0) {
        const uint32_t next = stack[--waiting];
        if (child_triangles(next) > 0) {
            leaves[found++] =
                (Pack){tree->runs + 9 * (size_t)child_index(next), child_triangles(next)};
            if (found == LEAVES_AT_ONCE && !tr_sink_packs(sink, leaves, found)) {
                return false;
            }
            found %= LEAVES_AT_ONCE;
            continue;
        }
        const TreeNode *node = &tree->nodes[child_index(next)];
        const Box8 children = {
            {f8_load(node->min[0]), f8_load(node->min[1]), f8_load(node->min[2])},
            {f8_load(node->max[0]), f8_load(node->max[1]), f8_load(node->max[2])}};
        unsigned touched = m8_bits(box8_touches(children, (Box8){v8(box->min), v8(box->max)}));
        while (touched != 0) {
            stack[waiting++] = node->children[take_lane(&touched)];
        }
    }
    return tr_sink_packs(sink, leaves, found);
}

#endif
