/* Builds a tree from the top, splitting by the surface area heuristic over bins. */
#include "world/tree.h"

#include <string.h>

#define BINS 16

/* A run of items that will be one child. */
typedef struct Span {
    uint32_t first, count;
    FloatBox box;
} Span;

/* A node that has yet to be filled in. */
typedef struct Task {
    Span span;
    uint32_t node, depth;
} Task;

/* Sorts items into bins along one axis, by their centres (doubled, to save a multiplication). */
typedef struct Ruler {
    int axis;
    float start, bins_per_unit;
} Ruler;

typedef struct Cut {
    Ruler ruler;
    int bin; /* the first on the far side */
    float cost;
    Span near, far;
} Cut;

static const Span EMPTY_SPAN = {
    0, 0, {{FLT_MAX, FLT_MAX, FLT_MAX}, {-FLT_MAX, -FLT_MAX, -FLT_MAX}}};

static inline void include(FloatBox *box, const FloatBox *other) {
    for (int axis = 0; axis < 3; axis++) {
        box->min[axis] = other->min[axis] < box->min[axis] ? other->min[axis] : box->min[axis];
        box->max[axis] = other->max[axis] > box->max[axis] ? other->max[axis] : box->max[axis];
    }
}

static Span span_of(const TreeItem *items, uint32_t first, uint32_t count) {
    Span span = {first, count, EMPTY_SPAN.box};
    for (uint32_t i = first; i < first + count; i++) {
        include(&span.box, &items[i].box);
    }
    return span;
}

static Span joined(Span a, const Span *b) {
    include(&a.box, &b->box);
    a.count += b->count;
    return a;
}

/* How likely a search is to enter the span, times the leaves that it needs. */
static float cost_of(const Span *span) {
    const float x = span->box.max[0] - span->box.min[0];
    const float y = span->box.max[1] - span->box.min[1];
    const float z = span->box.max[2] - span->box.min[2];
    const uint32_t leaves = (span->count + LANES - 1) / LANES;
    return (x * y + y * z + z * x) * (float)leaves;
}

static inline float centre_of(const TreeItem *item, int axis) {
    return item->box.min[axis] + item->box.max[axis];
}

static inline int bin_of(const Ruler *ruler, const TreeItem *item) {
    const int bin = (int)((centre_of(item, ruler->axis) - ruler->start) * ruler->bins_per_unit);
    return bin < BINS ? bin : BINS - 1;
}

static Ruler ruler_for(const TreeItem *items, const Span *span, int axis) {
    float low = FLT_MAX;
    float high = -FLT_MAX;
    for (uint32_t i = span->first; i < span->first + span->count; i++) {
        const float centre = centre_of(&items[i], axis);
        low = centre < low ? centre : low;
        high = centre > high ? centre : high;
    }
    const float shortest = 1e-20F; /* any less and the division could overflow */
    return (Ruler){axis, low, high - low > shortest ? BINS / (high - low) : 0};
}

static void try_axis(const TreeItem *items, const Span *span, int axis, Cut *best) {
    const Ruler ruler = ruler_for(items, span, axis);
    Span bins[BINS];
    Span beyond[BINS];
    for (int bin = 0; bin < BINS; bin++) {
        bins[bin] = EMPTY_SPAN;
    }
    for (uint32_t i = span->first; i < span->first + span->count; i++) {
        Span *bin = &bins[bin_of(&ruler, &items[i])];
        include(&bin->box, &items[i].box);
        bin->count++;
    }
    beyond[BINS - 1] = bins[BINS - 1];
    for (int bin = BINS - 2; bin > 0; bin--) {
        beyond[bin] = joined(beyond[bin + 1], &bins[bin]);
    }
    Span before = EMPTY_SPAN;
    for (int bin = 1; bin < BINS && beyond[bin].count > 0; bin++) {
        before = joined(before, &bins[bin - 1]);
        const float cost = cost_of(&before) + cost_of(&beyond[bin]);
        if (cost < best->cost) {
            *best = (Cut){ruler, bin, cost, before, beyond[bin]};
        }
    }
}

static void partition(TreeItem *items, const Span *span, const Cut *cut) {
    uint32_t near_end = span->first;
    for (uint32_t i = span->first; i < span->first + span->count; i++) {
        const TreeItem item = items[i];
        if (bin_of(&cut->ruler, &item) < cut->bin) {
            items[i] = items[near_end];
            items[near_end++] = item;
        }
    }
}

/* Leaves one part in `span` and returns the other. */
static Span split(TreeItem *items, Span *span, uint32_t depth) {
    Cut cut = {.cost = FLT_MAX};
    for (int axis = 0; axis < 3 && depth < FREE_DEPTH; axis++) {
        try_axis(items, span, axis, &cut);
    }
    if (cut.near.count > 0) {
        partition(items, span, &cut);
        cut.near.first = span->first;
        cut.far.first = span->first + cut.near.count;
    } else {
        cut.near = span_of(items, span->first, span->count / 2);
        cut.far = span_of(items, span->first + cut.near.count, span->count - cut.near.count);
    }
    *span = cut.near;
    return cut.far;
}

/* Splits the costliest span until there are eight, or all are leaves. Returns how many. */
static uint32_t divide(TreeItem *items, const Task *task, Span *spans) {
    uint32_t count = task->span.count > 0 ? 1 : 0;
    spans[0] = task->span;
    while (count < LANES) {
        Span *costliest = NULL;
        for (Span *span = spans; span < spans + count; span++) {
            if (span->count > LANES && (costliest == NULL || cost_of(span) > cost_of(costliest))) {
                costliest = span;
            }
        }
        if (costliest == NULL) {
            break;
        }
        spans[count++] = split(items, costliest, task->depth);
    }
    return count;
}

typedef struct Builder {
    TreeItem *items;
    Buffer nodes;
    uint32_t node_count;
    Task tasks[TREE_STACK_SIZE];
    uint32_t task_count;
} Builder;

static void fill_node(Builder *builder, Task task) {
    Span spans[LANES];
    const uint32_t count = divide(builder->items, &task, spans);
    TreeNode *node = (TreeNode *)builder->nodes.items + task.node;
    *node = (TreeNode){0};
    for (uint32_t i = 0; i < LANES; i++) {
        const Span *span = i < count ? &spans[i] : &EMPTY_SPAN;
        for (int axis = 0; axis < 3; axis++) {
            node->min[axis][i] = span->box.min[axis];
            node->max[axis][i] = span->box.max[axis];
        }
        node->children[i] = span->first << CHILD_COUNT_BITS | span->count;
        node->leaves |= (uint32_t)(span->count <= LANES) << i;
        if (span->count > LANES) {
            node->children[i] = builder->node_count << CHILD_COUNT_BITS;
            builder->tasks[builder->task_count++] =
                (Task){*span, builder->node_count++, task.depth + 1};
        }
    }
}

bool tr_tree_build(Tree *tree, TreeItem *items, const TreadAllocator *allocator) {
    Builder builder = {.items = items, .node_count = 1, .task_count = 1};
    builder.tasks[0] = (Task){span_of(items, 0, tree->triangle_count), 0, 0};
    while (builder.task_count > 0 &&
           tr_buffer_reserve(&builder.nodes, allocator, builder.node_count, sizeof(TreeNode))) {
        fill_node(&builder, builder.tasks[--builder.task_count]);
    }
    /* The buffer may have nearly twice the room that is needed, so the tree gets a copy. */
    tree->node_count = builder.node_count;
    if (builder.task_count == 0) {
        tree->node_memory = tr_allocate(allocator, nodes_allocated(tree), sizeof(TreeNode));
    }
    if (tree->node_memory != NULL) {
        const size_t past_a_line = (uintptr_t)tree->node_memory % CACHE_LINE;
        tree->nodes = (void *)((char *)tree->node_memory + CACHE_LINE - past_a_line);
        memcpy(tree->nodes, builder.nodes.items, tree->node_count * sizeof(TreeNode));
    }
    tr_buffer_release(&builder.nodes, allocator);
    return tree->nodes != NULL;
}
