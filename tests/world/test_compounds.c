/* Tests bodies that are made of several shapes. */
#include "support/random/arena.h"

#define DT (1.0 / 60)
#define COMPOUND_ID 5U

static Arena open_arena(void) {
    static const float square[] = {-1, 0, -1, 1, 0, -1, 1, 0, 1, -1, 0, -1, 1, 0, 1, -1, 0, 1};
    Arena arena = {0};
    assert_ok(tread_world_create(NULL, &arena.world));
    assert_ok(tread_query_create(tread_world_scene(arena.world), NULL, &arena.query));
    assert_ok(tread_mesh_create(&(TreadTriangles){.vertices = square, .vertex_count = 6}, NULL,
                                &arena.meshes[0]));
    return arena;
}

static TreadBody compound_body(TreadKind kind) {
    TreadBody body = tread_default_body();
    body.id = COMPOUND_ID;
    body.kind = kind;
    return body;
}

static TreadShape box_shape(TreadVec3 centre, TreadVec3 size) {
    return (TreadShape){pose_at(centre), .convex = tread_box(size)};
}

static TreadShape random_shape(Random *random, const TreadMesh *mesh) {
    static const float tetrahedron[] = {0, 0, 0, 2, 0, 0, 0, 2, 0, 0, 0, 2};
    const TreadPose pose = {random_point(random, 8), random_rotation(random)};
    const TreadShape shapes[] = {{pose, .convex = tread_box(xyz(1, 2, 3))},
                                 {pose, .convex = tread_capsule(0.5, 3)},
                                 {pose, .convex = tread_hull(tetrahedron, 4)},
                                 {pose, .mesh = mesh, .scale = {2, 1, -3}}};
    return shapes[random_below(random, COUNT_OF(shapes))];
}

static void add_as_body(TreadWorld *world, TreadPose parent, const TreadShape *shape) {
    TreadBody body = tread_default_body();
    body.pose =
        (TreadPose){tread_add(parent.position, tread_rotate(parent.rotation, shape->pose.position)),
                    then_rotate(shape->pose.rotation, parent.rotation)};
    assert_ok(shape->mesh != NULL
                  ? tread_world_add_mesh(world, &body, shape->mesh, shape->scale, NULL)
                  : tread_world_add_convex(world, &body, &shape->convex, NULL));
}

TEST(a_compound_is_hit_where_its_shapes_would_be_hit_as_bodies) {
    EACH(uint32_t, count, 3, 9, 200) {
        Random random = {*count};
        Arena whole = open_arena();
        Arena apart = open_arena();
        TreadBody body = compound_body(TREAD_KIND_SOLID);
        const TreadPose pose = {{1e5, 20, -1e5}, random_rotation(&random)};
        TreadShape shapes[200];
        for (uint32_t i = 0; i < *count; i++) {
            shapes[i] = random_shape(&random, whole.meshes[0]);
            add_as_body(apart.world, pose, &shapes[i]);
        }
        body.pose = *count == 9 ? pose_at(pose.position) : pose;
        assert_ok(tread_world_add_compound(whole.world, &body, shapes, *count, NULL));
        assert_ok(tread_world_move(whole.world, COMPOUND_ID, pose));
        int hits = 0;
        for (int i = 0; i < 500; i++) {
            const TreadVec3 start = tread_add(pose.position, random_point(&random, 10));
            const TreadVec3 travel = random_point(&random, 20);
            TreadHit hit;
            TreadHit expected;
            assert_ok(tread_cast_ray(whole.query, start, travel, tread_default_filter(), &hit));
            assert_ok(
                tread_cast_ray(apart.query, start, travel, tread_default_filter(), &expected));
            assert_near(hit.fraction, expected.fraction, 1e-4);
            assert_int_equal(hit.body, expected.found ? COMPOUND_ID : TREAD_NO_BODY);
            hits += hit.found;
        }
        assert_that(hits > 0);
        arena_close(&apart);
        arena_close(&whole);
    }
}

static void step_with_body_at(const Arena *arena, TreadWalker *walker, double forward,
                              TreadPose pose) {
    const TreadWalkerTuning tuning = tread_walker_default_tuning();
    assert_ok(tread_world_begin_tick(arena->world));
    assert_ok(tread_world_move(arena->world, COMPOUND_ID, pose));
    assert_ok(tread_walker_step(walker, &tuning, &(TreadWalkerCommand){.forward = forward},
                                arena->query, DT));
}

static TreadWalker walker_at(const Arena *arena, TreadVec3 feet) {
    const TreadWalkerTuning tuning = tread_walker_default_tuning();
    TreadWalker walker;
    assert_ok(tread_walker_spawn(&walker, &tuning, tread_spawn_at(feet), arena->query));
    return walker;
}

static void add_floor(const Arena *arena) {
    add_as_body(
        arena->world, pose_at(xyz(0, 0, 0)),
        &(TreadShape){pose_at(xyz(0, 0, 0)), .mesh = arena->meshes[0], .scale = {50, 1, 50}});
}

TEST(a_moving_compound_carries_a_walker_from_shape_to_shape) {
    Arena arena = open_arena();
    const TreadShape shapes[] = {
        box_shape(xyz(0, -0.5, 0), xyz(4, 1, 4)),
        {pose_at(xyz(0, 0, -4)), .mesh = arena.meshes[0], .scale = {2, 1, 2}},
        box_shape(xyz(0, 1, -5.5), xyz(4, 2, 1))};
    const TreadBody body = compound_body(TREAD_KIND_SOLID);
    assert_ok(tread_world_add_compound(arena.world, &body, shapes, 3, NULL));
    TreadWalker walker = walker_at(&arena, xyz(0, 0, 0));
    for (int tick = 1; tick <= 120; tick++) {
        step_with_body_at(&arena, &walker, 1, pose_at(xyz(6 * tick * DT, tick * DT, 0)));
        assert_int_equal(walker.mover.ground.body, COMPOUND_ID);
    }
    assert_vec_near(walker.mover.position, xyz(12, 2, -4.6), 5e-3);
    arena_close(&arena);
}

/* The arm is far from the walker at both ends of the tick. */
TEST(a_shape_that_sweeps_past_in_one_tick_pushes_a_walker) {
    EACH(TreadPose, end, pose_at(xyz(6, 0, 0)), {{0, 0, 0}, rotation_about(xyz(0, 1, 0), -35)}) {
        Arena arena = open_arena();
        add_floor(&arena);
        const TreadShape shapes[] = {box_shape(xyz(0, 1, 0), xyz(1, 1, 1)),
                                     box_shape(xyz(0, 1.1, -10), xyz(0.2, 2, 16))};
        const TreadBody body = compound_body(TREAD_KIND_SOLID);
        assert_ok(tread_world_add_compound(arena.world, &body, shapes, 2, NULL));
        TreadWalker walker = walker_at(&arena, xyz(3, 0, -10));
        step_with_body_at(&arena, &walker, 0, *end);
        assert_between(walker.mover.position.x, 5.5, 8);
        arena_close(&arena);
    }
}

TEST(a_dynamic_compound_is_pushed_as_one_body) {
    Arena arena = open_arena();
    add_floor(&arena);
    const TreadShape shapes[] = {box_shape(xyz(-0.5, 1, -1), xyz(1, 2, 1)),
                                 box_shape(xyz(0.5, 1, -1), xyz(1, 2, 1))};
    TreadBody body = compound_body(TREAD_KIND_LOOSE);
    body.rigid = (TreadRigid){.centre = {0, 1, -1}, .inverse_mass = 1 / 2000.0};
    assert_ok(tread_world_add_compound(arena.world, &body, shapes, 2, NULL));
    TreadWalker walker = walker_at(&arena, xyz(0, 0, 0));
    for (int tick = 0; tick < 30; tick++) {
        step_with_body_at(&arena, &walker, 1, body.pose);
    }
    assert_int_equal(walker.forces.count, 1);
    assert_int_equal(walker.forces.items[0].body, COMPOUND_ID);
    assert_near(walker.forces.items[0].force.z, -tread_walker_default_tuning().push_force, 1);
    arena_close(&arena);
}

TEST(a_compound_volume_is_entered_once_and_left_once) {
    Arena arena = open_arena();
    add_floor(&arena);
    const TreadShape shapes[] = {box_shape(xyz(0, 1, -3), xyz(2, 2, 2)),
                                 box_shape(xyz(0, 1, -5), xyz(2, 2, 2))};
    const TreadBody body = compound_body(TREAD_KIND_SENSOR);
    assert_ok(tread_world_add_compound(arena.world, &body, shapes, 2, NULL));
    TreadWalker walker = walker_at(&arena, xyz(0, 0, 0));
    unsigned enters = 0;
    unsigned leaves = 0;
    for (int tick = 0; tick < 120; tick++) {
        step_with_body_at(&arena, &walker, 1, body.pose);
        enters += (walker.events & TREAD_EVENT_ENTER) != 0;
        leaves += (walker.events & TREAD_EVENT_LEAVE) != 0;
    }
    assert_int_equal(enters, 1);
    assert_int_equal(leaves, 1);
    arena_close(&arena);
}

TEST(names_what_is_wrong_with_a_compound) {
    Arena arena = open_arena();
    const TreadShape box = box_shape(xyz(0, 0, 0), xyz(1, 1, 1));
    const TreadShape mesh = {box.pose, .mesh = arena.meshes[0], .scale = {1, 1, 1}};
    const TreadBody solid = compound_body(TREAD_KIND_SOLID);
    const TreadBody water = compound_body(TREAD_KIND_WATER);
    typedef struct Case {
        TreadShape shape;
        const char *words;
    } Case;
    EACH(Case, bad, {{.convex = box.convex}, "pose"}, {{.pose = box.pose}, "point"},
         {{box.pose, .mesh = mesh.mesh}, "scale"},
         {{box.pose, box.convex, mesh.mesh, mesh.scale}, "both"}) {
        const TreadStatus status =
            tread_world_add_compound(arena.world, &solid, (TreadShape[]){box, bad->shape}, 2, NULL);
        assert_fails(status, TREAD_BAD_VALUE, bad->words);
        assert_int_equal(status.item, 1);
    }
    assert_fails(tread_world_add_compound(arena.world, &solid, &box, 0, NULL), TREAD_BAD_VALUE,
                 "one shape");
    assert_fails(tread_world_add_compound(arena.world, &water, &mesh, 1, NULL), TREAD_BAD_VALUE,
                 "convex");
    assert_ok(tread_world_add_compound(arena.world, &solid, &mesh, 1, NULL));
    assert_fails(tread_world_set(arena.world, &water), TREAD_BAD_VALUE, "convex");
    assert_fails(tread_world_add_compound(arena.world, &solid, &box, 1, NULL), TREAD_BAD_BODY_ID,
                 "already");
    arena_close(&arena);
}

TEST(a_compound_leaks_nothing_whichever_allocation_fails) {
    Random random = {1};
    Arena arena = open_arena();
    TreadShape shapes[20];
    for (size_t i = 0; i < COUNT_OF(shapes); i++) {
        shapes[i] = random_shape(&random, arena.meshes[0]);
    }
    const TreadBody body = compound_body(TREAD_KIND_SOLID);
    TreadCode code = TREAD_NO_MEMORY;
    for (size_t refused = 2; code == TREAD_NO_MEMORY; refused++) {
        AllocationCounter counter = {.refuse_at = refused};
        const TreadAllocator allocator = counting_allocator(&counter);
        TreadWorld *world = NULL;
        assert_ok(tread_world_create(&allocator, &world));
        code = tread_world_add_compound(world, &body, shapes, COUNT_OF(shapes), NULL).code;
        tread_world_destroy(world);
        assert_int_equal(counter.bytes, 0);
    }
    assert_int_equal(code, TREAD_OK);
    arena_close(&arena);
}
