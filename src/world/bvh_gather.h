/* Traverses a BVH to gather the triangles in a box. Include the header of one instruction set
 * first. */
#ifndef TREAD_WORLD_BVH_GATHER_H
#define TREAD_WORLD_BVH_GATHER_H

#include "base/lanes/vectors.h"
#include "world/bvh.h"

/* Leaves go to the sink once this many have been found, and at the end. */
#define LEAF_BUFFER_SIZE 32U

/* NOLINTBEGIN(clang-analyzer-core.CallAndMessage): the analyzer cannot see a SIMD store */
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

/* The sink's region in the mesh's coordinates, in every lane. */
typedef struct MeshSearch8 {
    Box8 box;
    V8 scale;
    F8 rounding2;
} MeshSearch8;

LANE_FUNCTION MeshSearch8 search_of(const TreadSink *sink) {
    static const float unscaled[3] = {1, 1, 1};
    const ShapeTransform *transform = &sink->transform;
    const FloatBox *box = transform->uses_axes ? &sink->search.box : &transform->query_box;
    return (MeshSearch8){{v8(box->min), v8(box->max)},
                         v8(transform->uses_axes ? sink->search.scale : unscaled),
                         f8(transform->rounding * transform->rounding)};
}

/* Returns a bit for each child that the search meets. */
LANE_FUNCTION unsigned children_in_reach(const BvhNode *node, const MeshSearch8 *search) {
    const V8 gap = box8_gap(child_bounds(node), search->box);
    const V8 scale = search->scale;
    const V8 metres = {f8_mul(gap.x, scale.x), f8_mul(gap.y, scale.y), f8_mul(gap.z, scale.z)};
    return m8_bits(f8_less_equal(v8_dot(metres, metres), search->rounding2));
}

LANE_FUNCTION bool bvh_gather(const Bvh *bvh, TreadSink *sink) {
    uint32_t stack[BVH_STACK_SIZE + LANES];
    uint32_t leaves[LEAF_BUFFER_SIZE + LANES];
    uint32_t stack_count = 0;
    uint32_t child = 0;
    bool is_done = false;
    while (!is_done) {
        const MeshSearch8 search = search_of(sink);
        uint32_t leaf_count = 0;
        do {
            const BvhNode *node = &bvh->nodes[child_index(child)];
            const unsigned overlapping = children_in_reach(node, &search);
            unsigned internal = overlapping & ~node->leaf_mask;
            if (overlapping != internal) {
                leaf_count = append_children(leaves, leaf_count, node, overlapping ^ internal);
            }
            if (internal != 0) {
                /* Going straight to one child avoids the latency of a push and a pop. */
                child = node->children[pop_lane(&internal)];
                stack_count = append_children(stack, stack_count, node, internal);
            } else if (stack_count > 0) {
                child = stack[--stack_count];
            } else {
                is_done = true;
                break;
            }
        } while (leaf_count < LEAF_BUFFER_SIZE);
        if (leaf_count > 0 &&
            !tr_sink_packs(sink, &(PackList){bvh->coordinates, leaves, leaf_count})) {
            return false;
        }
    }
    return true;
}
/* NOLINTEND(clang-analyzer-core.CallAndMessage) */

#endif
