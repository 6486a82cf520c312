/* Adding, moving and removing a world's bodies. */
#include "world/world.h"
#include "collide/body.h"
#include "collide/convex.h"
#include "collide/distance.h"
#include "collide/hull.h"

#include <string.h>

#define FIRST_CHOSEN_ID ((TreadBodyId)1 << 63U)

/* A body that has moved gets a box this much larger, in metres, so that most later moves need not
 * touch the tree. */
#define MOVING_MARGIN 0.2

static Resident **residents_of(const TreadWorld *world) { return world->residents.items; }

static size_t resident_bytes(const TreadConvex *convex) {
    return sizeof(Resident) +
           3 * (convex->point_count * sizeof(float) + convex->face_count * sizeof(uint32_t));
}

/* Where a body with this id is, or would go. */
static size_t place_of(const TreadWorld *world, TreadBodyId id) {
    size_t low = 0;
    size_t high = world->count;
    while (low < high) {
        const size_t middle = low + (high - low) / 2;
        if (residents_of(world)[middle]->body.id < id) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

static Resident *find(const TreadWorld *world, TreadBodyId id) {
    const size_t place = place_of(world, id);
    return place < world->count && residents_of(world)[place]->body.id == id
               ? residents_of(world)[place]
               : NULL;
}

static TreadStatus unknown_id(void) {
    return failure(TREAD_BAD_BODY_ID, "no body in this world has that id");
}

static bool is_taken(const TreadWorld *world, TreadBodyId id) {
    return find(world, id) != NULL || tr_crowd_has(&world->crowd, id);
}

static TreadStatus taken_id(void) {
    return failure(TREAD_BAD_BODY_ID, "a body in this world has that id already");
}

static TreadBox bounds_at(const Resident *resident, TreadPose pose) {
    const Axes axes = axes_of(pose.rotation);
    return box_expanded(box_to_parent(resident->bounds, &axes, pose.position),
                        resident->convex.radius);
}

/* All that the body covers in this tick. */
static TreadBox world_bounds(const Resident *resident) {
    const TreadBody *body = &resident->body;
    const TreadBox now = bounds_at(resident, body->pose);
    if (!body->has_moved) {
        return now;
    }
    /* A turn bulges beyond the line between its ends, by less than this. */
    const double reach =
        vec_length(vec_max(vec_abs(resident->bounds.min), vec_abs(resident->bounds.max)));
    const double half_sine =
        quat_half_sine(quat_delta(body->last_pose.rotation, body->pose.rotation));
    return box_expanded(box_union(now, bounds_at(resident, body->last_pose)),
                        2 * reach * half_sine * half_sine);
}

/* Records what a new or changed body adds to the world. */
static void note_body(TreadWorld *world, Resident *resident) {
    world->kinds |= resident->body.kind;
    tr_body_tree_mark(&resident->leaf,
                      resident->body.kind | (resident->body.has_moved ? TREAD_HOLDS_MOVED : 0U));
    if (resident->body.has_moved && !resident->is_listed) {
        resident->is_listed = true;
        resident->next_moved = world->moved;
        world->moved = resident;
    }
}

static void unlist(TreadWorld *world, const Resident *resident) {
    Resident **link = &world->moved;
    while (*link != resident) {
        link = &(*link)->next_moved;
    }
    *link = resident->next_moved;
}

TreadStatus tread_world_create(const TreadAllocator *allocator, TreadWorld **world) {
    REQUIRE(world);
    TreadAllocator chosen;
    TRY(tr_choose_allocator(allocator, &chosen));
    TreadWorld *made = tr_allocate(&chosen, 1, sizeof *made);
    if (made == NULL) {
        return no_memory();
    }
    *made = (TreadWorld){.allocator = chosen, .next_id = FIRST_CHOSEN_ID};
    *world = made;
    return success();
}

static void remove_at(TreadWorld *world, size_t place) {
    Resident **residents = residents_of(world);
    Resident *resident = residents[place];
    if (resident->is_listed) {
        unlist(world, resident);
    }
    tr_release(&world->allocator, tr_body_tree_remove(&world->tree, &resident->leaf), 1,
               sizeof(BodyNode));
    tr_release(&world->allocator, resident, 1, resident_bytes(&resident->convex));
    world->count--;
    memmove(residents + place, residents + place + 1, (world->count - place) * sizeof(Resident *));
}

void tread_world_destroy(TreadWorld *world) {
    if (world != NULL) {
        const TreadAllocator allocator = world->allocator;
        tread_world_begin_tick(world);
        while (world->count > 0) {
            remove_at(world, world->count - 1);
        }
        tr_buffer_release(&world->residents, &allocator);
        tr_crowd_release(&world->crowd, &allocator);
        tr_release(&allocator, world, 1, sizeof *world);
    }
}

/* A copy of the model that owns its points and faces. */
static Resident *copy_resident(const TreadAllocator *allocator, const Resident *model) {
    const TreadConvex *convex = &model->convex;
    Resident *copy = tr_allocate(allocator, 1, resident_bytes(convex));
    if (copy == NULL) {
        return NULL;
    }
    *copy = *model;
    if (convex->point_count > 0) {
        float *points = (float *)(copy + 1);
        const size_t floats = 3 * (size_t)convex->point_count;
        copy->convex.points = memcpy(points, convex->points, floats * sizeof(float));
        copy->convex.faces =
            memcpy(points + floats, convex->faces, 3 * sizeof(uint32_t) * convex->face_count);
    }
    return copy;
}

static TreadBodyId choose_id(TreadWorld *world) {
    while (is_taken(world, world->next_id)) {
        world->next_id++;
    }
    return world->next_id++;
}

static TreadStatus add(TreadWorld *world, const Resident *model, TreadBodyId *id) {
    const TreadAllocator *allocator = &world->allocator;
    if (is_taken(world, model->body.id)) {
        return taken_id();
    }
    Resident *resident = copy_resident(allocator, model);
    BodyNode *joint = world->count > 0 ? tr_allocate(allocator, 1, sizeof *joint) : NULL;
    if (resident == NULL || (world->count > 0 && joint == NULL) ||
        !tr_buffer_reserve(&world->residents, allocator, world->count + 1, sizeof(Resident *))) {
        tr_release(allocator, resident, 1, resident_bytes(&model->convex));
        tr_release(allocator, joint, 1, sizeof *joint);
        return no_memory();
    }
    if (resident->body.id == TREAD_NO_BODY) {
        resident->body.id = choose_id(world);
    }
    const size_t place = place_of(world, resident->body.id);
    Resident **residents = residents_of(world);
    memmove(residents + place + 1, residents + place,
            (world->count++ - place) * sizeof(Resident *));
    residents[place] = resident;
    resident->covered = world_bounds(resident);
    resident->leaf.box = resident->covered;
    tr_body_tree_insert(&world->tree, &resident->leaf, joint);
    note_body(world, resident);
    if (id != NULL) {
        *id = resident->body.id;
    }
    return success();
}

TreadStatus tread_world_add_mesh(TreadWorld *world, const TreadBody *body, const TreadMesh *mesh,
                                 TreadVec3 scale, TreadBodyId *id) {
    REQUIRE(world);
    REQUIRE(mesh);
    TRY(tr_check_mesh_body(body));
    TRY(tr_check_mesh_scale(scale));
    const TreadBox bounds =
        box_between(vec_mul(mesh->bounds.min, scale), vec_mul(mesh->bounds.max, scale));
    const Resident model = {.body = *body, .bounds = bounds, .mesh = mesh, .convex.scale = scale};
    return add(world, &model, id);
}

TreadStatus tread_world_add_convex(TreadWorld *world, const TreadBody *body,
                                   const TreadConvex *convex, TreadBodyId *id) {
    REQUIRE(world);
    TRY(tr_check_body(body));
    TRY(tr_check_convex(convex));
    const ConvexProxy proxy = {convex->points, convex->point_count,
                               axes_scaled(axes_identity(), convex->scale), vec_all(0), 0};
    Resident model = {.body = *body, .bounds = tr_proxy_bounds(&proxy), .convex = *convex};
    Buffer scratch = {0};
    const bool has_faces =
        convex->face_count > 0 || tr_find_faces(&model.convex, &scratch, &world->allocator);
    const TreadStatus status = has_faces ? add(world, &model, id) : no_memory();
    tr_buffer_release(&scratch, &world->allocator);
    return status;
}

TreadStatus tread_world_begin_tick(TreadWorld *world) {
    REQUIRE(world);
    for (; world->moved != NULL; world->moved = world->moved->next_moved) {
        world->moved->body.has_moved = false;
        world->moved->covered = world_bounds(world->moved);
        world->moved->is_listed = false;
    }
    return success();
}

static TreadStatus change(TreadWorld *world, Resident *resident, const TreadBody *body) {
    TRY(resident->mesh != NULL ? tr_check_mesh_body(body) : tr_check_body(body));
    resident->body = *body;
    note_body(world, resident);
    const TreadBox bounds = world_bounds(resident);
    const TreadBox loosest = box_expanded(bounds, 2 * MOVING_MARGIN);
    if (!box_contains(&resident->leaf.box, &bounds) ||
        !box_contains(&loosest, &resident->leaf.box)) {
        BodyNode *joint = tr_body_tree_remove(&world->tree, &resident->leaf);
        resident->leaf.box = box_expanded(bounds, MOVING_MARGIN);
        tr_body_tree_insert(&world->tree, &resident->leaf, joint);
    }
    resident->covered = bounds;
    return success();
}

TreadStatus tread_world_move(TreadWorld *world, TreadBodyId id, TreadPose pose) {
    REQUIRE(world);
    Resident *resident = find(world, id);
    if (resident == NULL) {
        return unknown_id();
    }
    TreadBody moved = resident->body;
    moved.last_pose = moved.pose;
    moved.pose = pose;
    moved.has_moved = !pose_equals(moved.last_pose, pose);
    return change(world, resident, &moved);
}

TreadStatus tread_world_get(const TreadWorld *world, TreadBodyId id, TreadBody *body) {
    REQUIRE(world);
    REQUIRE(body);
    const Resident *resident = find(world, id);
    if (resident == NULL) {
        return unknown_id();
    }
    *body = resident->body;
    return success();
}

TreadStatus tread_world_set(TreadWorld *world, const TreadBody *body) {
    REQUIRE(world);
    REQUIRE(body);
    Resident *resident = find(world, body->id);
    return resident != NULL ? change(world, resident, body) : unknown_id();
}

TreadStatus tread_world_publish(TreadWorld *world, const TreadCharacter *character) {
    REQUIRE(world);
    TRY(tr_check_character(character));
    if (tr_crowd_update(&world->crowd, character)) {
        return success();
    }
    if (find(world, character->id) != NULL) {
        return taken_id();
    }
    return tr_crowd_add(&world->crowd, character, &world->allocator);
}

TreadStatus tread_world_remove(TreadWorld *world, TreadBodyId id) {
    REQUIRE(world);
    if (find(world, id) != NULL) {
        remove_at(world, place_of(world, id));
        return success();
    }
    return tr_crowd_remove(&world->crowd, id) ? success() : unknown_id();
}
