/* Adding, moving and removing a world's bodies. */
#include "world/world.h"
#include "collide/body.h"
#include "collide/convex.h"
#include "collide/hull.h"
#include "world/stored_convex.h"

#include <string.h>

#define FIRST_AUTOMATIC_ID ((TreadBodyId)1 << 63U)

/* A body that has moved gets a leaf box this much larger than its bounds, in m, so that most later
 * moves need not change the tree. */
#define LEAF_MARGIN 0.2

static BodyRecord **records_of(const TreadWorld *world) { return world->records.items; }

static size_t record_bytes(const TreadConvex *convex) {
    return sizeof(BodyRecord) + convex_bytes(convex);
}

/* Returns the index at which a body with this id is, or would be inserted. */
static size_t lower_bound(const TreadWorld *world, TreadBodyId id) {
    size_t low = 0;
    size_t high = world->count;
    while (low < high) {
        const size_t middle = low + (high - low) / 2;
        if (records_of(world)[middle]->body.id < id) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

static BodyRecord *find_record(const TreadWorld *world, TreadBodyId id) {
    const size_t index = lower_bound(world, id);
    return index < world->count && records_of(world)[index]->body.id == id
               ? records_of(world)[index]
               : NULL;
}

static TreadStatus unknown_id(void) {
    return failure(TREAD_BAD_BODY_ID, "no body in this world has that id");
}

static bool is_taken(const TreadWorld *world, TreadBodyId id) {
    return find_record(world, id) != NULL || tr_character_grid_has(&world->characters, id);
}

static TreadStatus taken_id(void) {
    return failure(TREAD_BAD_BODY_ID, "a body in this world has that id already");
}

static TreadBox bounds_at(const BodyRecord *record, TreadPose pose) {
    const Axes axes = axes_of(pose.rotation);
    return box_expanded(box_to_parent(record->local_bounds, &axes, pose.position),
                        record->convex.radius);
}

/* Returns the bounds of all the space that the body passes through in this tick. */
static TreadBox compute_swept_bounds(const BodyRecord *record) {
    const TreadBody *body = &record->body;
    const TreadBox now = bounds_at(record, body->pose);
    if (!body->has_moved) {
        return now;
    }
    /* A rotating point leaves the straight line between its two ends, by less than the margin added
     * here. */
    const double radius =
        vec_length(vec_max(vec_abs(record->local_bounds.min), vec_abs(record->local_bounds.max)));
    const double half_sine =
        quat_half_sine(quat_delta(body->last_pose.rotation, body->pose.rotation));
    return box_expanded(box_union(now, bounds_at(record, body->last_pose)),
                        2 * radius * half_sine * half_sine);
}

/* Brings the world's kinds, the tree's flags and the moved list up to date with a new or changed
 * body. */
static void update_flags(TreadWorld *world, BodyRecord *record) {
    const TreadMesh *mesh = record->mesh;
    record->is_plain_mesh = mesh != NULL && mesh->bvh.nodes != NULL &&
                            is_only_translated(&record->body, record->convex.scale);
    world->kinds |= record->body.kind;
    tr_body_tree_add_flags(&record->leaf,
                           record->body.kind |
                               (record->body.has_moved ? TREAD_HOLDS_MOVED | HAS_CHANGED : 0U));
    if (record->body.has_moved && !record->is_in_moved_list) {
        record->is_in_moved_list = true;
        record->next_moved = world->moved;
        world->moved = record;
    }
}

static void remove_from_moved_list(TreadWorld *world, const BodyRecord *record) {
    BodyRecord **link = &world->moved;
    while (*link != record) {
        link = &(*link)->next_moved;
    }
    *link = record->next_moved;
}

TreadStatus tread_world_create(const TreadAllocator *allocator, TreadWorld **world) {
    REQUIRE(world);
    TreadAllocator chosen;
    TRY(tr_choose_allocator(allocator, &chosen));
    TreadWorld *created = tr_allocate(&chosen, 1, sizeof *created);
    if (created == NULL) {
        return no_memory();
    }
    *created = (TreadWorld){.allocator = chosen, .next_id = FIRST_AUTOMATIC_ID};
    *world = created;
    return success();
}

static void remove_at(TreadWorld *world, size_t index) {
    BodyRecord **records = records_of(world);
    BodyRecord *record = records[index];
    if (record->is_in_moved_list) {
        remove_from_moved_list(world, record);
    }
    tr_release(&world->allocator, tr_body_tree_remove(&world->tree, &record->leaf), 1,
               sizeof(BodyNode));
    tr_compound_destroy(record->compound, &world->allocator);
    tr_release(&world->allocator, record, 1, record_bytes(&record->convex));
    world->count--;
    world->edits++;
    memmove(records + index, records + index + 1, (world->count - index) * sizeof(BodyRecord *));
}

void tread_world_destroy(TreadWorld *world) {
    if (world != NULL) {
        const TreadAllocator allocator = world->allocator;
        tread_world_begin_tick(world);
        while (world->count > 0) {
            remove_at(world, world->count - 1);
        }
        tr_buffer_release(&world->records, &allocator);
        tr_character_grid_release(&world->characters, &allocator);
        tr_release(&allocator, world, 1, sizeof *world);
    }
}

/* Returns a copy of a record that owns its points and faces. */
static BodyRecord *copy_record(const TreadAllocator *allocator, const BodyRecord *source) {
    const TreadConvex *convex = &source->convex;
    BodyRecord *copy = tr_allocate(allocator, 1, record_bytes(convex));
    if (copy == NULL) {
        return NULL;
    }
    *copy = *source;
    if (convex->point_count > 0) {
        copy->packed_faces = tr_store_convex(&copy->convex, copy + 1);
    }
    return copy;
}

static TreadBodyId choose_id(TreadWorld *world) {
    while (is_taken(world, world->next_id)) {
        world->next_id++;
    }
    return world->next_id++;
}

static TreadStatus add_record(TreadWorld *world, const BodyRecord *source, TreadBodyId *id) {
    const TreadAllocator *allocator = &world->allocator;
    if (is_taken(world, source->body.id)) {
        return taken_id();
    }
    BodyRecord *record = copy_record(allocator, source);
    BodyNode *internal = world->count > 0 ? tr_allocate(allocator, 1, sizeof *internal) : NULL;
    if (record == NULL || (world->count > 0 && internal == NULL) ||
        !tr_buffer_reserve(&world->records, allocator, world->count + 1, sizeof(BodyRecord *))) {
        tr_release(allocator, record, 1, record_bytes(&source->convex));
        tr_release(allocator, internal, 1, sizeof *internal);
        return no_memory();
    }
    if (record->body.id == TREAD_NO_BODY) {
        record->body.id = choose_id(world);
    }
    const size_t index = lower_bound(world, record->body.id);
    BodyRecord **records = records_of(world);
    memmove(records + index + 1, records + index, (world->count++ - index) * sizeof(BodyRecord *));
    records[index] = record;
    world->edits++;
    record->swept_bounds = compute_swept_bounds(record);
    record->leaf.box = record->swept_bounds;
    tr_body_tree_insert(&world->tree, &record->leaf, internal);
    update_flags(world, record);
    if (id != NULL) {
        *id = record->body.id;
    }
    return success();
}

TreadStatus tread_world_add_mesh(TreadWorld *world, const TreadBody *body, const TreadMesh *mesh,
                                 TreadVec3 scale, TreadBodyId *id) {
    REQUIRE(world);
    REQUIRE(mesh);
    TRY(tr_check_mesh_body(body));
    TRY(tr_check_mesh_scale(scale));
    const BodyRecord source = {.body = *body,
                               .local_bounds = scaled_mesh_bounds(mesh, scale),
                               .mesh = mesh,
                               .convex.scale = scale};
    return add_record(world, &source, id);
}

TreadStatus tread_world_add_convex(TreadWorld *world, const TreadBody *body,
                                   const TreadConvex *convex, TreadBodyId *id) {
    REQUIRE(world);
    TRY(tr_check_body(body));
    TRY(tr_check_convex(convex));
    BodyRecord source = {
        .body = *body, .local_bounds = convex_point_bounds(convex), .convex = *convex};
    Buffer scratch = {0};
    const bool has_faces =
        convex->face_count > 0 || tr_find_faces(&source.convex, &scratch, &world->allocator);
    const TreadStatus status = has_faces ? add_record(world, &source, id) : no_memory();
    tr_buffer_release(&scratch, &world->allocator);
    return status;
}

static TreadStatus check_body_for(const BodyRecord *record, const TreadBody *body) {
    const bool has_mesh =
        record->mesh != NULL || (record->compound != NULL && record->compound->has_mesh);
    return has_mesh ? tr_check_mesh_body(body) : tr_check_body(body);
}

TreadStatus tread_world_add_compound(TreadWorld *world, const TreadBody *body,
                                     const TreadShape *shapes, uint32_t count, TreadBodyId *id) {
    REQUIRE(world);
    REQUIRE(body);
    BodyRecord source = {.body = *body};
    TRY(tr_compound_create(shapes, count, &world->allocator, &source.compound));
    source.local_bounds = source.compound->bounds;
    TreadStatus status = check_body_for(&source, body);
    if (status.code == TREAD_OK) {
        status = add_record(world, &source, id);
    }
    if (status.code != TREAD_OK) {
        tr_compound_destroy(source.compound, &world->allocator);
    }
    return status;
}

TreadStatus tread_world_begin_tick(TreadWorld *world) {
    REQUIRE(world);
    for (; world->moved != NULL; world->moved = world->moved->next_moved) {
        world->moved->body.has_moved = false;
        world->moved->swept_bounds = compute_swept_bounds(world->moved);
        world->moved->is_in_moved_list = false;
    }
    return success();
}

static TreadStatus update_record(TreadWorld *world, BodyRecord *record, const TreadBody *body) {
    TRY(check_body_for(record, body));
    record->body = *body;
    world->edits += !(record->leaf.flags & HAS_CHANGED);
    tr_body_tree_add_flags(&record->leaf, HAS_CHANGED);
    update_flags(world, record);
    const TreadBox bounds = compute_swept_bounds(record);
    const TreadBox max_leaf_box = box_expanded(bounds, 2 * LEAF_MARGIN);
    if (!box_contains(&record->leaf.box, &bounds) ||
        !box_contains(&max_leaf_box, &record->leaf.box)) {
        BodyNode *internal = tr_body_tree_remove(&world->tree, &record->leaf);
        record->leaf.box = box_expanded(bounds, LEAF_MARGIN);
        tr_body_tree_insert(&world->tree, &record->leaf, internal);
    }
    record->swept_bounds = bounds;
    return success();
}

TreadStatus tread_world_move(TreadWorld *world, TreadBodyId id, TreadPose pose) {
    REQUIRE(world);
    BodyRecord *record = find_record(world, id);
    if (record == NULL) {
        return unknown_id();
    }
    TreadBody moved = record->body;
    moved.last_pose = moved.pose;
    moved.pose = pose;
    moved.has_moved = !pose_equals(moved.last_pose, pose);
    return update_record(world, record, &moved);
}

TreadStatus tread_world_get(const TreadWorld *world, TreadBodyId id, TreadBody *body) {
    REQUIRE(world);
    REQUIRE(body);
    const BodyRecord *record = find_record(world, id);
    if (record == NULL) {
        return unknown_id();
    }
    *body = record->body;
    return success();
}

TreadStatus tread_world_set(TreadWorld *world, const TreadBody *body) {
    REQUIRE(world);
    REQUIRE(body);
    BodyRecord *record = find_record(world, body->id);
    return record != NULL ? update_record(world, record, body) : unknown_id();
}

TreadStatus tr_world_resize(TreadWorld *world, const TreadBody *body, const TreadConvex *convex) {
    TRY(tr_check_body(body));
    TRY(tr_check_convex(convex));
    BodyRecord *record = find_record(world, body->id);
    if (record == NULL || record->convex.point_count == 0) {
        return unknown_id();
    }
    record->convex.scale = convex->scale;
    record->convex.radius = convex->radius;
    record->local_bounds = convex_point_bounds(&record->convex);
    world->edits++;
    return update_record(world, record, body);
}

TreadStatus tread_world_publish(TreadWorld *world, const TreadCharacter *character) {
    REQUIRE(world);
    TRY(tr_check_character(character));
    if (tr_character_grid_update(&world->characters, character)) {
        return success();
    }
    if (find_record(world, character->id) != NULL) {
        return failure(TREAD_BAD_BODY_ID, "a body in this world has the character's id already: "
                                          "give its spawn an id that no body has");
    }
    return tr_character_grid_add(&world->characters, character, &world->allocator);
}

TreadStatus tread_world_remove(TreadWorld *world, TreadBodyId id) {
    REQUIRE(world);
    if (find_record(world, id) != NULL) {
        remove_at(world, lower_bound(world, id));
        return success();
    }
    return tr_character_grid_remove(&world->characters, id) ? success() : unknown_id();
}
