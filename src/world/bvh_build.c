/* Builds a BVH from the top down, with the binned surface area heuristic (SAH). */
#include "world/bvh.h"

#include <string.h>

#define BIN_COUNT 16

/* Consecutive items that will be one child, and their bounds. */
typedef struct ItemRange {
    uint32_t first, count;
    FloatBox box;
} ItemRange;

/* A node that has yet to be filled in. */
typedef struct PendingNode {
    ItemRange range;
    uint32_t node, depth;
} PendingNode;

/* Sorts items into bins along one axis, by their centres. Centres are doubled, to save a
 * multiplication. */
typedef struct Binning {
    int axis;
    float start, bins_per_unit;
} Binning;

typedef struct Split {
    Binning binning;
    int bin; /* The first bin of the right half. */
    float cost;
    ItemRange left, right;
} Split;

static const ItemRange EMPTY_RANGE = {
    0, 0, {{FLT_MAX, FLT_MAX, FLT_MAX}, {-FLT_MAX, -FLT_MAX, -FLT_MAX}}};

static inline void enclose(FloatBox *box, const FloatBox *other) {
    for (int axis = 0; axis < 3; axis++) {
        box->min[axis] = other->min[axis] < box->min[axis] ? other->min[axis] : box->min[axis];
        box->max[axis] = other->max[axis] > box->max[axis] ? other->max[axis] : box->max[axis];
    }
}

static ItemRange range_of(const BvhItem *items, uint32_t first, uint32_t count) {
    ItemRange range = {first, count, EMPTY_RANGE.box};
    for (uint32_t i = first; i < first + count; i++) {
        enclose(&range.box, &items[i].box);
    }
    return range;
}

static ItemRange merged(ItemRange a, const ItemRange *b) {
    enclose(&a.box, &b->box);
    a.count += b->count;
    return a;
}

/* The cost is the range's surface area, which measures how often a query enters it, times the
 * number of leaves that it needs. */
static float sah_cost(const ItemRange *range) {
    const float x = range->box.max[0] - range->box.min[0];
    const float y = range->box.max[1] - range->box.min[1];
    const float z = range->box.max[2] - range->box.min[2];
    const uint32_t leaves = (range->count + LANES - 1) / LANES;
    return (x * y + y * z + z * x) * (float)leaves;
}

static inline float doubled_centre(const BvhItem *item, int axis) {
    return item->box.min[axis] + item->box.max[axis];
}

static inline int bin_of(const Binning *binning, const BvhItem *item) {
    const int bin =
        (int)((doubled_centre(item, binning->axis) - binning->start) * binning->bins_per_unit);
    return bin < BIN_COUNT ? bin : BIN_COUNT - 1;
}

static Binning binning_for(const BvhItem *items, const ItemRange *range, int axis) {
    float low = FLT_MAX;
    float high = -FLT_MAX;
    for (uint32_t i = range->first; i < range->first + range->count; i++) {
        const float centre = doubled_centre(&items[i], axis);
        low = centre < low ? centre : low;
        high = centre > high ? centre : high;
    }
    const float min_extent = 1e-20F; /* A smaller extent could overflow the division. */
    return (Binning){axis, low, high - low > min_extent ? BIN_COUNT / (high - low) : 0};
}

static void try_axis(const BvhItem *items, const ItemRange *range, int axis, Split *best) {
    const Binning binning = binning_for(items, range, axis);
    ItemRange bins[BIN_COUNT];
    ItemRange right_of[BIN_COUNT];
    for (int bin = 0; bin < BIN_COUNT; bin++) {
        bins[bin] = EMPTY_RANGE;
    }
    for (uint32_t i = range->first; i < range->first + range->count; i++) {
        ItemRange *bin = &bins[bin_of(&binning, &items[i])];
        enclose(&bin->box, &items[i].box);
        bin->count++;
    }
    right_of[BIN_COUNT - 1] = bins[BIN_COUNT - 1];
    for (int bin = BIN_COUNT - 2; bin > 0; bin--) {
        right_of[bin] = merged(right_of[bin + 1], &bins[bin]);
    }
    ItemRange left = EMPTY_RANGE;
    for (int bin = 1; bin < BIN_COUNT && right_of[bin].count > 0; bin++) {
        left = merged(left, &bins[bin - 1]);
        const float cost = sah_cost(&left) + sah_cost(&right_of[bin]);
        if (cost < best->cost) {
            *best = (Split){binning, bin, cost, left, right_of[bin]};
        }
    }
}

static void partition(BvhItem *items, const ItemRange *range, const Split *split) {
    uint32_t left_end = range->first;
    for (uint32_t i = range->first; i < range->first + range->count; i++) {
        const BvhItem item = items[i];
        if (bin_of(&split->binning, &item) < split->bin) {
            items[i] = items[left_end];
            items[left_end++] = item;
        }
    }
}

/* Leaves the left half in `range`, and returns the right half. */
static ItemRange split_range(BvhItem *items, ItemRange *range, uint32_t depth) {
    Split best = {.cost = FLT_MAX};
    for (int axis = 0; axis < 3 && depth < MAX_SAH_DEPTH; axis++) {
        try_axis(items, range, axis, &best);
    }
    if (best.left.count > 0) {
        partition(items, range, &best);
        best.left.first = range->first;
        best.right.first = range->first + best.left.count;
    } else {
        best.left = range_of(items, range->first, range->count / 2);
        best.right =
            range_of(items, range->first + best.left.count, range->count - best.left.count);
    }
    *range = best.left;
    return best.right;
}

/* Splits the costliest range until there are eight ranges, or all fit in leaves. Returns their
 * count. */
static uint32_t split_into_children(BvhItem *items, const PendingNode *pending, ItemRange *ranges) {
    uint32_t count = pending->range.count > 0 ? 1 : 0;
    ranges[0] = pending->range;
    while (count < LANES) {
        ItemRange *costliest = NULL;
        for (ItemRange *range = ranges; range < ranges + count; range++) {
            if (range->count > LANES &&
                (costliest == NULL || sah_cost(range) > sah_cost(costliest))) {
                costliest = range;
            }
        }
        if (costliest == NULL) {
            break;
        }
        ranges[count++] = split_range(items, costliest, pending->depth);
    }
    return count;
}

typedef struct Builder {
    BvhItem *items;
    Buffer nodes;
    uint32_t node_count;
    PendingNode stack[BVH_STACK_SIZE];
    uint32_t stack_count;
} Builder;

static void fill_node(Builder *builder, PendingNode pending) {
    ItemRange ranges[LANES];
    const uint32_t count = split_into_children(builder->items, &pending, ranges);
    BvhNode *node = (BvhNode *)builder->nodes.items + pending.node;
    *node = (BvhNode){0};
    for (uint32_t i = 0; i < LANES; i++) {
        const ItemRange *range = i < count ? &ranges[i] : &EMPTY_RANGE;
        for (int axis = 0; axis < 3; axis++) {
            node->min[axis][i] = range->box.min[axis];
            node->max[axis][i] = range->box.max[axis];
        }
        node->children[i] = range->first << PACK_COUNT_BITS | range->count;
        node->leaf_mask |= (uint32_t)(range->count <= LANES) << i;
        if (range->count > LANES) {
            node->children[i] = builder->node_count << PACK_COUNT_BITS;
            builder->stack[builder->stack_count++] =
                (PendingNode){*range, builder->node_count++, pending.depth + 1};
        }
    }
}

bool tr_bvh_build(Bvh *bvh, BvhItem *items, const TreadAllocator *allocator) {
    Builder builder = {.items = items, .node_count = 1, .stack_count = 1};
    builder.stack[0] = (PendingNode){range_of(items, 0, bvh->triangle_count), 0, 0};
    while (builder.stack_count > 0 &&
           tr_buffer_reserve(&builder.nodes, allocator, builder.node_count, sizeof(BvhNode))) {
        fill_node(&builder, builder.stack[--builder.stack_count]);
    }
    /* The buffer may have nearly twice the room that is needed, so the BVH gets a copy of the right
     * size. */
    bvh->node_count = builder.node_count;
    if (builder.stack_count == 0) {
        bvh->node_memory = tr_allocate(allocator, nodes_allocated(bvh), sizeof(BvhNode));
    }
    if (bvh->node_memory != NULL) {
        const size_t misalignment = (uintptr_t)bvh->node_memory % CACHE_LINE;
        bvh->nodes = (void *)((char *)bvh->node_memory + CACHE_LINE - misalignment);
        memcpy(bvh->nodes, builder.nodes.items, bvh->node_count * sizeof(BvhNode));
    }
    tr_buffer_release(&builder.nodes, allocator);
    return bvh->nodes != NULL;
}
