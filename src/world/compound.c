#include "world/compound.h"
#include "base/pose.h"
#include "collide/convex.h"
#include "collide/hull.h"
#include "world/stored_convex.h"

#define MAX_COMPOUND_SHAPES 1000000U

static TreadStatus check_shape(const TreadShape *shape) {
    if (!pose_is_valid(shape->pose)) {
        return bad_value("a shape's pose" MUST_BE_A_POSE);
    }
    if (shape->mesh == NULL) {
        return tr_check_convex(&shape->convex);
    }
    return shape->convex.point_count == 0 ? tr_check_mesh_scale(shape->scale)
                                          : bad_value("give a shape a mesh or a convex, not both");
}

static TreadStatus check_shapes(const TreadShape *shapes, uint32_t count) {
    if (count == 0) {
        return bad_value("a compound body needs at least one shape");
    }
    if (count > MAX_COMPOUND_SHAPES) {
        return failure(TREAD_LIMIT, "a compound body has more than the limit of a million shapes");
    }
    REQUIRE(shapes);
    for (uint32_t i = 0; i < count; i++) {
        TreadStatus status = check_shape(&shapes[i]);
        if (status.code != TREAD_OK) {
            status.item = i;
            return status;
        }
    }
    return success();
}

static TreadBox shape_bounds(const TreadShape *shape) {
    const Axes axes = axes_of(shape->pose.rotation);
    const TreadBox local = shape->mesh != NULL ? scaled_mesh_bounds(shape->mesh, shape->scale)
                                               : box_expanded(convex_point_bounds(&shape->convex),
                                                              shape->convex.radius);
    return box_to_parent(local, &axes, shape->pose.position);
}

/* Makes a child own its convex shape. Returns false if memory runs out. */
static bool own_convex(CompoundChild *child, Buffer *scratch, const TreadAllocator *allocator) {
    TreadConvex *convex = &child->shape.convex;
    if (convex->face_count == 0 && !tr_find_faces(convex, scratch, allocator)) {
        return false;
    }
    child->convex_memory = tr_allocate(allocator, 1, convex_bytes(convex));
    if (child->convex_memory != NULL) {
        child->packed_faces = tr_store_convex(convex, child->convex_memory);
    }
    return child->convex_memory != NULL;
}

static bool fill_compound(Compound *compound, const TreadShape *shapes,
                          const TreadAllocator *allocator) {
    compound->children = tr_allocate(allocator, compound->count, sizeof(CompoundChild));
    if (compound->children == NULL) {
        return false;
    }
    compound->items = tr_allocate(allocator, compound->count, sizeof(BvhItem));
    bool has_memory = compound->items != NULL;
    Buffer scratch = {0};
    for (uint32_t i = 0; i < compound->count; i++) {
        CompoundChild *child = &compound->children[i];
        *child = (CompoundChild){shapes[i], .bounds = shape_bounds(&shapes[i])};
        compound->bounds = box_union(compound->bounds, child->bounds);
        compound->has_mesh |= shapes[i].mesh != NULL;
        if (has_memory) {
            compound->items[i] = (BvhItem){float_box(child->bounds), i};
            has_memory = shapes[i].mesh != NULL || own_convex(child, &scratch, allocator);
        }
    }
    tr_buffer_release(&scratch, allocator);
    return has_memory && tr_bvh_build(&compound->bvh, compound->items, allocator);
}

TreadStatus tr_compound_create(const TreadShape *shapes, uint32_t count,
                               const TreadAllocator *allocator, Compound **compound) {
    TRY(check_shapes(shapes, count));
    Compound *created = tr_allocate(allocator, 1, sizeof *created);
    if (created == NULL) {
        return no_memory();
    }
    *created = (Compound){.count = count, .bvh.triangle_count = count, .bounds = box_empty()};
    if (!fill_compound(created, shapes, allocator)) {
        tr_compound_destroy(created, allocator);
        return no_memory();
    }
    *compound = created;
    return success();
}

void tr_compound_destroy(Compound *compound, const TreadAllocator *allocator) {
    if (compound == NULL) {
        return;
    }
    for (uint32_t i = 0; compound->children != NULL && i < compound->count; i++) {
        const CompoundChild *child = &compound->children[i];
        tr_release(allocator, child->convex_memory, 1, convex_bytes(&child->shape.convex));
    }
    tr_release(allocator, compound->children, compound->count, sizeof(CompoundChild));
    tr_release(allocator, compound->items, compound->count, sizeof(BvhItem));
    tr_release(allocator, compound->bvh.node_memory, nodes_allocated(&compound->bvh),
               sizeof(BvhNode));
    tr_release(allocator, compound, 1, sizeof *compound);
}

/* Returns bounds, in a body's coordinates, for all of the body that passes through a world box in
 * this tick. The body's turn moves no point by more than the chord that is added here. */
static TreadBox box_in_body(const TreadBody *body, const TreadBox *box) {
    TreadBox offsets = box_moved(*box, vec_scale(body->pose.position, -1));
    if (body->has_moved) {
        offsets = box_union(offsets, box_moved(*box, vec_scale(body->last_pose.position, -1)));
        const double arm = vec_length(vec_max(vec_abs(offsets.min), vec_abs(offsets.max)));
        const TreadQuat turn = quat_delta(body->last_pose.rotation, body->pose.rotation);
        offsets = box_expanded(offsets, 2 * arm * quat_half_sine(turn));
    }
    const Axes axes = axes_of(body->pose.rotation);
    const Axes absolute = axes_abs(&axes);
    return box_around(axes_to_local(&axes, box_centre(offsets)),
                      axes_to_local(&absolute, box_half(offsets)));
}

typedef struct CompoundQuery {
    const Compound *compound;
    const TreadBody *body;
    TreadBox box; /* In the body's coordinates. */
    TreadSink *sink;
} CompoundQuery;

static bool give_shape(const CompoundQuery *query, const CompoundChild *child) {
    const TreadShape *shape = &child->shape;
    if (shape->mesh != NULL) {
        return tr_mesh_give(shape->mesh, query->body, shape->scale, &shape->pose, query->sink);
    }
    return tread_sink_place(query->sink, shape->pose) &&
           tr_sink_convex(query->sink, query->body, &shape->convex, &child->packed_faces);
}

static bool give_compound_leaf(const CompoundQuery *query, uint32_t leaf) {
    const BvhItem *items = query->compound->items + child_index(leaf);
    for (uint32_t i = 0; i < child_triangles(leaf); i++) {
        const CompoundChild *child = &query->compound->children[items[i].triangle];
        if (box_overlaps(&child->bounds, &query->box) && !give_shape(query, child)) {
            return false;
        }
    }
    return true;
}

static bool lane_overlaps(const BvhNode *node, unsigned lane, const TreadBox *box) {
    const TreadBox bounds = {vec(node->min[0][lane], node->min[1][lane], node->min[2][lane]),
                             vec(node->max[0][lane], node->max[1][lane], node->max[2][lane])};
    return box_overlaps(&bounds, box);
}

bool tr_compound_give(const Compound *compound, const TreadBody *body, const TreadBox *box,
                      TreadSink *sink) {
    const CompoundQuery query = {compound, body, box_in_body(body, box), sink};
    uint32_t stack[BVH_STACK_SIZE];
    stack[0] = 0;
    for (uint32_t count = 1; count > 0;) {
        const BvhNode *node = &compound->bvh.nodes[stack[--count]];
        for (unsigned lane = 0; lane < LANES; lane++) {
            if (!lane_overlaps(node, lane, &query.box)) {
                continue;
            }
            if ((node->leaf_mask >> lane & 1U) == 0) {
                stack[count++] = child_index(node->children[lane]);
            } else if (!give_compound_leaf(&query, node->children[lane])) {
                return false;
            }
        }
    }
    return true;
}
