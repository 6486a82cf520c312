/* Traverses a BVH to gather the triangles in a box. Include the header of one instruction set
 * first. */
#ifndef TREAD_WORLD_BVH_GATHER_H
#define TREAD_WORLD_BVH_GATHER_H

#include "base/lanes/vectors.h"
#include "world/bvh.h"

/* Leaves go to the sink once this many have been found, and at the end. */
#define LEAF_BUFFER_SIZE 32U

/* NOLINTBEGIN(clang-analyzer-core.CallAndMessage): the analyzer cannot see a SIMD store */
LANE_FUNCTION bool give_leaves(const Bvh *bvh, const uint32_t *leaves, uint32_t count,
                               TreadSink *sink) {
    TrianglePack packs[LEAF_BUFFER_SIZE + LANES];
    for (uint32_t i = 0; i < count; i++) {
        packs[i] = (TrianglePack){bvh->coordinates + 9 * (size_t)child_index(leaves[i]),
                                  child_triangles(leaves[i])};
    }
    return tr_sink_packs(sink, packs, count);
}

/* Appends the chosen children to a list, with no branch for the processor to mispredict. */
LANE_FUNCTION uint32_t append_children(uint32_t *list, uint32_t count, const BvhNode *node,
                                       unsigned chosen) {
    const Compaction compaction = compaction_of(chosen);
    copy_compacted(list + count, node->children, compaction);
    return count + compacted_count(compaction);
}

LANE_FUNCTION Box8 child_bounds(const BvhNode *node) {
    return (Box8){{f8_load(node->min[0]), f8_load(node->min[1]), f8_load(node->min[2])},
                  {f8_load(node->max[0]), f8_load(node->max[1]), f8_load(node->max[2])}};
}

/* Returns a bit for each child that the search meets. */
LANE_FUNCTION unsigned children_in_reach(const BvhNode *node, const MeshSearch *search) {
    const V8 gap = box8_gap(child_bounds(node), (Box8){v8(search->box.min), v8(search->box.max)});
    const V8 scale = v8(search->scale);
    const V8 metres = {f8_mul(gap.x, scale.x), f8_mul(gap.y, scale.y), f8_mul(gap.z, scale.z)};
    return m8_bits(f8_less_equal(v8_dot(metres, metres), f8(search->rounding * search->rounding)));
}

LANE_FUNCTION bool bvh_gather(const Bvh *bvh, TreadSink *sink) {
    uint32_t stack[BVH_STACK_SIZE + LANES];
    uint32_t leaves[LEAF_BUFFER_SIZE + LANES];
    const BvhNode *node = bvh->nodes;
    uint32_t stack_count = 0;
    bool should_continue = true;
    while (node != NULL && should_continue) {

        uint32_t leaf_count = 0;
        while (node != NULL && leaf_count < LEAF_BUFFER_SIZE) {
            const unsigned overlapping = children_in_reach(node, &sink->search);
            unsigned internal = overlapping & ~node->leaf_mask;
            leaf_count = append_children(leaves, leaf_count, node, overlapping & node->leaf_mask);
            if (internal != 0) {
                /* Going straight to one child avoids the latency of a push and a pop. */
                const uint32_t child = node->children[pop_lane(&internal)];
                stack_count = append_children(stack, stack_count, node, internal);
                node = &bvh->nodes[child_index(child)];
            } else {
                node = stack_count > 0 ? &bvh->nodes[child_index(stack[--stack_count])] : NULL;
            }
        }
        should_continue = give_leaves(bvh, leaves, leaf_count, sink);
    }
    return should_continue;
}
/* NOLINTEND(clang-analyzer-core.CallAndMessage) */

#endif
