/* Tests the built-in world: meshes as games hold them, bodies that come and go, and memory. */
#include "support/random/arena.h"

static const float SQUARE[] = {-1, 0, -1, 1, 0, -1, 1, 0, 1, -1, 0, 1};
static const uint16_t SQUARE_INDICES[] = {0, 1, 2, 0, 2, 3};
static const TreadTriangles SQUARE_TRIANGLES = {SQUARE, 4, .indices16 = SQUARE_INDICES,
                                                .index_count = 6};

static Arena empty_arena(const TreadAllocator *allocator) {
    Arena arena = {0};
    assert_ok(tread_world_create(allocator, &arena.world));
    assert_ok(tread_query_create(tread_world_scene(arena.world), allocator, &arena.query));
    return arena;
}

static TreadBody body_at(TreadVec3 position) {
    TreadBody body = tread_default_body();
    body.pose.position = position;
    return body;
}

static void add_first_mesh(Arena *arena, TreadVec3 scale) {
    const TreadBody body = tread_default_body();
    assert_ok(tread_world_add_mesh(arena->world, &body, arena->meshes[0], scale, NULL));
}

static TreadHit cast_down(const Arena *arena, double x, double z, TreadFilter filter) {
    TreadHit hit;
    assert_ok(tread_cast_ray(arena->query, xyz(x, 50, z), xyz(0, -100, 0), filter, &hit));
    return hit;
}

static double height_at(const Arena *arena, double x, double z) {
    const TreadHit hit = cast_down(arena, x, z, tread_default_filter());
    return hit.found ? hit.point.y : -HUGE_VAL;
}

TEST(takes_any_vertex_stride_and_any_kind_of_index) {
    unsigned char strided[4 * 17] = {0};
    float unindexed[6 * 3];
    const uint32_t wide[] = {0, 1, 2, 0, 2, 3};
    for (size_t i = 0; i < 6; i++) {
        memcpy(strided + 17 * (size_t)wide[i], SQUARE + 3 * (size_t)wide[i], 12);
        memcpy(unindexed + 3 * i, SQUARE + 3 * (size_t)wide[i], 12);
    }
    EACH(TreadTriangles, triangles, SQUARE_TRIANGLES,
         {strided, 4, 17, .indices32 = wide, .index_count = 6},
         {.vertices = unindexed, .vertex_count = 6}) {
        Arena arena = empty_arena(NULL);
        assert_ok(tread_mesh_create(triangles, NULL, &arena.meshes[0]));
        add_first_mesh(&arena, xyz(2, 1, -3));
        assert_near(height_at(&arena, 1.9, -2.9), 0, 1e-6);
        assert_near(height_at(&arena, -1.9, -2.9), 0, 1e-6);
        /* This ray is exactly on the seam between the two triangles. */
        assert_near(height_at(&arena, 0, 0), 0, 1e-6);
        assert_that(height_at(&arena, 2.1, 0) == -HUGE_VAL);
        arena_close(&arena);
    }
}

TEST(names_what_is_wrong_with_a_mesh) {
    TreadMesh *mesh = NULL;
    const float not_finite[] = {0, 0, 0, 1, 0, 0, 0, NAN, 1};
    TreadStatus status = tread_mesh_create(
        &(TreadTriangles){.vertices = not_finite, .vertex_count = 3}, NULL, &mesh);
    assert_fails(status, TREAD_BAD_GEOMETRY, "vertex");
    assert_int_equal(status.item, 2);
    status = tread_mesh_create(
        &(TreadTriangles){SQUARE, 3, .indices16 = SQUARE_INDICES, .index_count = 6}, NULL, &mesh);
    assert_fails(status, TREAD_BAD_GEOMETRY, "index");
    assert_int_equal(status.item, 5);
    assert_fails(
        tread_mesh_create(&(TreadTriangles){.vertices = SQUARE, .vertex_count = 4}, NULL, &mesh),
        TREAD_BAD_VALUE, "multiple of 3");
    assert_fails(tread_mesh_create(&(TreadTriangles){SQUARE, 3, .vertex_stride = 3}, NULL, &mesh),
                 TREAD_BAD_VALUE, "bytes");
    assert_fails(tread_mesh_create(&(TreadTriangles){SQUARE, 3, .index_count = 3}, NULL, &mesh),
                 TREAD_BAD_VALUE, "together");
    assert_fails(
        tread_mesh_create_height_field(&(TreadHeightField){not_finite, 3, 3, NULL}, NULL, &mesh),
        TREAD_BAD_GEOMETRY, "height");
    assert_null(mesh);
}

TEST(a_height_field_has_its_cell_size_and_its_holes) {
    const float heights[] = {0, 1, 2, 0, 3, 2};
    const bool holes[] = {false, true};
    Arena arena = empty_arena(NULL);
    assert_ok(tread_mesh_create_height_field(&(TreadHeightField){heights, 3, 2, holes}, NULL,
                                             &arena.meshes[0]));
    add_first_mesh(&arena, xyz(10, 2, 4));
    assert_near(height_at(&arena, 5, 1), 1, 1e-5);
    assert_near(height_at(&arena, 10 - 1e-3, 3), 5, 1e-3);
    assert_that(height_at(&arena, 15, 2) == -HUGE_VAL && height_at(&arena, -1, 2) == -HUGE_VAL);
    arena_close(&arena);
}

TEST(copes_with_no_triangles_and_with_thousands_in_one_place) {
    static uint16_t indices[3 * 5000];
    for (size_t i = 0; i < COUNT_OF(indices); i++) {
        indices[i] = SQUARE_INDICES[i % 6];
    }
    Arena arena = empty_arena(NULL);
    assert_ok(tread_mesh_create(
        &(TreadTriangles){SQUARE, 4, .indices16 = indices, .index_count = COUNT_OF(indices)}, NULL,
        &arena.meshes[0]));
    assert_ok(tread_mesh_create(&(TreadTriangles){0}, NULL, &arena.meshes[1]));
    const TreadBody body = tread_default_body();
    assert_ok(tread_world_add_mesh(arena.world, &body, arena.meshes[1], xyz(1, 1, 1), NULL));
    add_first_mesh(&arena, xyz(1, 1, 1));
    assert_that(random_walker_spawn(&arena, 1).walker.mover.ground.touching);
    arena_close(&arena);
}

TEST(rests_as_exactly_on_a_200_km_triangle_as_on_a_small_one) {
    Arena arena = empty_arena(NULL);
    TreadBody body = tread_default_body();
    body.pose.rotation = rotation_about(xyz(1, 0, 2), 10);
    assert_ok(tread_mesh_create(&SQUARE_TRIANGLES, NULL, &arena.meshes[0]));
    assert_ok(tread_world_add_mesh(arena.world, &body, arena.meshes[0], xyz(1e5, 1, 1e5), NULL));
    const TreadVec3 normal = tread_rotate(body.pose.rotation, xyz(0, 1, 0));
    RandomWalker random_walker = random_walker_spawn(&arena, 1);
    const TreadWalkerCommand command = {.forward = 1};
    for (int i = 0; i < 600; i++) {
        assert_ok(tread_walker_step(&random_walker.walker, &random_walker.tuning, &command,
                                    arena.query, random_walker.dt));
        assert_near(
            tread_dot(normal, tread_add(random_walker.walker.mover.position, xyz(0, 0.4, 0))),
            0.401, 1e-5);
    }
    arena_close(&arena);
}

TEST(one_filter_governs_casts_and_walkers) {
    Arena arena = empty_arena(NULL);
    const TreadConvex slab = tread_box(xyz(9, 1, 9));
    for (uint32_t i = 0; i < 3; i++) {
        TreadBody body = body_at(xyz(0, -0.5 - 3 * i, 0));
        body.id = i + 1;
        body.layers = 1U << i;
        body.surface = 10 + i;
        assert_ok(tread_world_add_convex(arena.world, &body, &slab, NULL));
    }
    assert_int_equal(
        cast_down(&arena, 0, 0, (TreadFilter){6, TREAD_NO_BODY, TREAD_KIND_SOLID}).body, 2);
    assert_int_equal(cast_down(&arena, 0, 0, (TreadFilter){5, 1, TREAD_KIND_SOLID}).body, 3);
    assert_that(!cast_down(&arena, 0, 0, (TreadFilter){0, TREAD_NO_BODY, TREAD_KIND_SOLID}).found);
    RandomWalker random_walker = random_walker_spawn(&arena, 1);
    random_walker.walker.mover.filter = (TreadFilter){6, 2, TREAD_KIND_SOLID};
    for (int i = 0; i < 120; i++) {
        assert_ok(tread_walker_step(&random_walker.walker, &random_walker.tuning,
                                    &random_walker.command, arena.query, random_walker.dt));
    }
    assert_near(random_walker.walker.mover.position.y, -6, 0.002);
    assert_that(random_walker.walker.mover.ground.body == 3 &&
                random_walker.walker.mover.ground.surface == 12);
    arena_close(&arena);
}

#define BALLS 400

typedef struct Ball {
    TreadVec3 centre;
    bool exists;
} Ball;

static void change_ball(Arena *arena, Random *random, Ball *balls) {
    const TreadConvex sphere = tread_sphere(0.5);
    TreadBody body = body_at(random_point(random, 10));
    body.id = 1 + random_below(random, BALLS);
    Ball *ball = &balls[body.id - 1];
    if (!ball->exists) {
        assert_fails(tread_world_move(arena->world, body.id, body.pose), TREAD_BAD_BODY_ID,
                     "no body");
        assert_fails(tread_world_remove(arena->world, body.id), TREAD_BAD_BODY_ID, "no body");
        assert_ok(tread_world_add_convex(arena->world, &body, &sphere, NULL));
        *ball = (Ball){body.pose.position, true};
    } else if (random_chance(random, 0.2)) {
        assert_fails(tread_world_add_convex(arena->world, &body, &sphere, NULL), TREAD_BAD_BODY_ID,
                     "already");
        assert_ok(tread_world_remove(arena->world, body.id));
        ball->exists = false;
    } else {
        ball->centre =
            tread_add(ball->centre, random_point(random, random_chance(random, 0.5) ? 0.1 : 3));
        assert_ok(tread_world_move(arena->world, body.id, pose_at(ball->centre)));
    }
}

TEST(finds_just_the_bodies_that_are_there_in_order_of_id) {
    Arena arena = empty_arena(NULL);
    Random random = {1};
    Ball balls[BALLS] = {0};
    uint32_t max_count = 0;
    for (int round = 0; round < 4000; round++) {
        change_ball(&arena, &random, balls);
        const TreadConvex probe = tread_sphere(round % 100 == 0 ? 14 : 3);
        const TreadVec3 centre = random_point(&random, 8);
        TreadBodyId found[BALLS];
        uint32_t count = 0;
        uint32_t expected = 0;
        assert_ok(tread_overlap(arena.query, &probe, pose_at(centre), tread_default_filter(), found,
                                BALLS, &count));
        for (size_t i = 0; i < BALLS; i++) {
            if (balls[i].exists &&
                tread_length(tread_sub(balls[i].centre, centre)) <= probe.radius + 0.5) {
                assert_that(expected < count && found[expected++] == i + 1);
            }
        }
        assert_int_equal(count, expected);
        max_count = count > max_count ? count : max_count;
    }
    /* Some overlap test must have found more bodies than the world sorts at once. */
    assert_between(max_count, 200, BALLS);
    arena_close(&arena);
}

TEST(never_picks_the_id_of_a_removed_body) {
    Arena arena = empty_arena(NULL);
    const TreadConvex ball = tread_sphere(1);
    const TreadBody body = tread_default_body();
    TreadBodyId first = 0;
    TreadBodyId second = 0;
    assert_ok(tread_world_add_convex(arena.world, &body, &ball, &first));
    assert_ok(tread_world_remove(arena.world, first));
    assert_ok(tread_world_add_convex(arena.world, &body, &ball, &second));
    assert_that(first != second && first != TREAD_NO_BODY);
    assert_fails(tread_world_move(arena.world, second, (TreadPose){0}), TREAD_BAD_VALUE,
                 "rotation");
    assert_near(height_at(&arena, 0, 0), 1, 1e-5);
    arena_close(&arena);
}

/* Makes rolling ground of `2 * cells * cells` triangles, with vertices 1 m apart. */
static TreadStatus make_ground(size_t cells, const TreadAllocator *allocator, TreadMesh **mesh) {
    static const size_t steps[6][2] = {{0, 0}, {0, 1}, {1, 0}, {1, 0}, {0, 1}, {1, 1}};
    float *corners = malloc(18 * cells * cells * sizeof *corners);
    assert_that(corners != NULL);
    for (size_t i = 0; i < 6 * cells * cells; i++) {
        const size_t column = i / 6 % cells + steps[i % 6][0];
        const size_t row = i / 6 / cells + steps[i % 6][1];
        corners[3 * i] = (float)column - (float)cells / 2;
        corners[3 * i + 2] = (float)row - (float)cells / 2;
        corners[3 * i + 1] = sinf(corners[3 * i] / 5) * sinf(corners[3 * i + 2] / 7);
    }
    const TreadStatus status = tread_mesh_create(
        &(TreadTriangles){.vertices = corners, .vertex_count = (uint32_t)(6 * cells * cells)},
        allocator, mesh);
    free(corners);
    return status;
}

TEST(keeps_a_million_triangles_in_under_100_bytes_each_and_steps_without_allocating) {
    AllocationCounter counter = {0};
    const TreadAllocator allocator = counting_allocator(&counter);
    Arena arena = empty_arena(&allocator);
    assert_ok(make_ground(708, &allocator, &arena.meshes[0]));
    add_first_mesh(&arena, xyz(1, 1, 1));
    assert_between((double)counter.bytes / (2 * 708 * 708), 36, 100);
    RandomWalker random_walker = random_walker_spawn(&arena, 1);
    const size_t allocations = counter.allocations;
    for (int i = 0; i < 3000; i++) {
        random_walker_step(&random_walker, arena.query);
    }
    assert_int_equal(counter.allocations, allocations);
    arena_close(&arena);
    assert_int_equal(counter.bytes, 0);
}
