#include "arena.h"

#include <stdio.h>

#define HALF_WIDTH 16.0
#define FIELD_SAMPLES 33

static void open_world(Arena *arena) {
    assert_ok(tread_world_create(NULL, &arena->world));
    assert_ok(tread_query_create(tread_world_scene(arena->world), NULL, &arena->query));
}

void arena_load(Arena *arena, const ManifestRow *row) {
    *arena = (Arena){.spawn = row->spawn};
    snprintf(arena->name, sizeof arena->name, "%s", row->name);
    TreadError error;
    open_world(arena);
    if (!tread_level_load(row->path, &(TreadLevelOptions){.scale = row->scale}, &arena->level,
                          &error) ||
        !tread_level_populate(arena->level, arena->world, &error)) {
        FAIL_TEST("%s", error.message);
    }
    arena->bottom = tread_level_bounds(arena->level).min.y;
    size_t count = 0;
    const TreadPart *parts = tread_level_parts(arena->level, &count);
    for (const TreadPart *part = parts; part < parts + count; part++) {
        for (size_t i = 0; i < 3 * (size_t)part->triangle_count && tread_role_is_solid(part->role);
             i += 3) {
            checker_add(&arena->checker, (CheckerTriangle){tread_part_corner(part, i),
                                                           tread_part_corner(part, i + 1),
                                                           tread_part_corner(part, i + 2), 0});
        }
    }
}

static TreadVec3 transformed(TreadPose pose, TreadVec3 scale, const float *p) {
    return tread_add(pose.position, tread_rotate(pose.rotation, xyz(p[0] * scale.x, p[1] * scale.y,
                                                                    p[2] * scale.z)));
}

/* For a hull without faces, the checker gets every triangle of three points, which covers the
 * faces. */
static void add_convex(Arena *arena, TreadConvex convex, TreadPose pose) {
    TreadBody body = tread_default_body();
    body.pose = pose;
    assert_ok(tread_world_add_convex(arena->world, &body, &convex, NULL));
    const size_t n = convex.point_count;
    for (size_t i = 0; i < (convex.face_count > 0 ? convex.face_count : n * n * n); i++) {
        size_t corners[3] = {i / (n * n), i / n % n, i % n};
        for (size_t k = 0; k < 3 && convex.face_count > 0; k++) {
            corners[k] = convex.faces[3 * i + k];
        }
        if (convex.face_count > 0 || (corners[0] < corners[1] && corners[1] < corners[2])) {
            checker_add(
                &arena->checker,
                (CheckerTriangle){transformed(pose, convex.scale, convex.points + 3 * corners[0]),
                                  transformed(pose, convex.scale, convex.points + 3 * corners[1]),
                                  transformed(pose, convex.scale, convex.points + 3 * corners[2]),
                                  convex.radius});
        }
    }
}

static void add_ground(Arena *arena, Random *random) {
    float heights[FIELD_SAMPLES * FIELD_SAMPLES];
    for (size_t i = 0; i < COUNT_OF(heights); i++) {
        const double roughness =
            i % FIELD_SAMPLES > FIELD_SAMPLES / 2 ? (double)i / (FIELD_SAMPLES * FIELD_SAMPLES) : 0;
        heights[i] = (float)random_between(random, -1.2 * roughness, 0);
    }
    TreadBody body = tread_default_body();
    body.pose.position = xyz(-HALF_WIDTH, 0, -HALF_WIDTH);
    assert_ok(tread_mesh_create_height_field(
        &(TreadHeightField){heights, FIELD_SAMPLES, FIELD_SAMPLES, NULL}, NULL, &arena->meshes[0]));
    assert_ok(tread_world_add_mesh(arena->world, &body, arena->meshes[0], xyz(1, 1, 1), NULL));
    for (int row = 0; row + 1 < FIELD_SAMPLES; row++) {
        for (int column = 0; column + 1 < FIELD_SAMPLES; column++) {
            TreadVec3 p[4];
            for (int k = 0; k < 4; k++) {
                const int x = column + k % 2;
                const int z = row + k / 2;
                p[k] = xyz(x - HALF_WIDTH, heights[z * FIELD_SAMPLES + x], z - HALF_WIDTH);
            }
            checker_add(&arena->checker, (CheckerTriangle){p[0], p[1], p[2], 0});
            checker_add(&arena->checker, (CheckerTriangle){p[1], p[2], p[3], 0});
        }
    }
    for (int side = 0; side < 4; side++) {
        const TreadQuat rotation = rotation_about(xyz(0, 1, 0), 90.0 * side);
        add_convex(arena, tread_box(xyz(2 * HALF_WIDTH, 20, 1)),
                   (TreadPose){tread_rotate(rotation, xyz(0, 5, HALF_WIDTH)), rotation});
    }
}

/* Returns a pose anywhere but in the middle, which is kept clear for the spawn. */
static TreadPose random_pose(Random *random) {
    TreadVec3 position = xyz(0, 0, 0);
    while (xz_length(position) < 4) {
        position = random_point(random, HALF_WIDTH);
    }
    position.y = random_chance(random, 0.8) ? random_between(random, -0.6, 0.5)
                                            : random_between(random, 0.5, 2.5);
    return (TreadPose){position,
                       random_chance(random, 0.5)
                           ? random_rotation(random)
                           : rotation_about(xyz(0, 1, 0), random_between(random, 0, 360))};
}

static void fill_randomly(Random *random, float *values, size_t count) {
    for (size_t i = 0; i < count; i++) {
        values[i] = (float)random_between(random, -1, 1);
    }
}

static void add_solid(Arena *arena, Random *random, int kind) {
    float points[3 * 6];
    fill_randomly(random, points, COUNT_OF(points));
    const TreadVec3 size = tread_add(xyz(1.05, 1.05, 1.05), random_point(random, 1));
    TreadConvex shapes[] = {tread_box(size),          tread_box(xyz(size.x, size.y / 3, size.z)),
                            tread_sphere(size.x / 2), tread_capsule(size.x / 5, 1 + size.y),
                            tread_hull(points, 6),    tread_hull(points, 5)};
    shapes[5].radius = size.x / 10;
    add_convex(arena, shapes[kind % (int)COUNT_OF(shapes)], random_pose(random));
}

/* Adds scattered triangles, with a duplicate, an inverted copy, a point, a line and a sliver among
 * them. */
static void add_bad_triangles(Arena *arena, Random *random) {
    static const uint16_t indices[] = {0, 1, 2, 0, 1, 2, 2, 1, 0, 3, 3,
                                       3, 3, 4, 4, 5, 6, 7, 1, 2, 4};
    float points[3 * 8];
    fill_randomly(random, points, COUNT_OF(points));
    for (int axis = 0; axis < 3; axis++) {
        points[21 + axis] = (points[15 + axis] + points[18 + axis]) / 2 + 1e-5F;
    }
    const TreadTriangles triangles = {points, 8, .indices16 = indices,
                                      .index_count = COUNT_OF(indices)};
    assert_ok(tread_mesh_create(&triangles, NULL, &arena->meshes[1]));
    for (int copy = 0; copy < 25; copy++) {
        TreadBody body = tread_default_body();
        body.pose = random_pose(random);
        const TreadVec3 scale = random_point(random, 1.5);
        assert_ok(tread_world_add_mesh(arena->world, &body, arena->meshes[1], scale, NULL));
        for (const uint16_t *i = indices; i < indices + COUNT_OF(indices); i += 3) {
            checker_add(&arena->checker,
                        (CheckerTriangle){transformed(body.pose, scale, points + 3 * (size_t)i[0]),
                                          transformed(body.pose, scale, points + 3 * (size_t)i[1]),
                                          transformed(body.pose, scale, points + 3 * (size_t)i[2]),
                                          0});
        }
    }
}

void arena_generate(Arena *arena, uint64_t seed) {
    *arena = (Arena){.bottom = -2};
    snprintf(arena->name, sizeof arena->name, "generated level %llu", (unsigned long long)seed);
    Random random = {seed};
    open_world(arena);
    add_ground(arena, &random);
    add_bad_triangles(arena, &random);
    for (int i = 0; i < 150; i++) {
        add_solid(arena, &random, i);
    }
    /* This 20 km slab comes up through the rough half of the ground. */
    add_convex(arena, tread_box(xyz(2e4, 1, 2e4)),
               (TreadPose){xyz(0, -1.3, 0), rotation_about(xyz(1, 0, 0), -1)});
}

void arena_close(Arena *arena) {
    tread_query_destroy(arena->query);
    tread_world_destroy(arena->world);
    tread_level_destroy(arena->level);
    tread_mesh_destroy(arena->meshes[0]);
    tread_mesh_destroy(arena->meshes[1]);
    checker_release(&arena->checker);
}

long arena_number(const Arena *arena) {
    long number = 0;
    for (const char *letter = arena->name; *letter != '\0'; letter++) {
        number = (31 * number + *letter) % 1000;
    }
    return number;
}

void on_real_levels(void (*play)(Arena *arena)) {
    static ManifestRow rows[MAX_MANIFEST_ROWS];
    const size_t count = read_real_levels(rows);
    for (size_t i = 0; i < count; i++) {

        Arena arena;
        arena_load(&arena, &rows[i]);
        play(&arena);
        arena_close(&arena);
    }
}

void on_generated_levels(long levels, void (*play)(Arena *arena)) {
    for (long i = 0; i < levels; i++) {
        Arena arena;
        arena_generate(&arena, (uint64_t)(environment_number("TREAD_SEED", 1) * levels + i));
        play(&arena);
        arena_close(&arena);
    }
}

RandomWalker random_walker_spawn(const Arena *arena, uint64_t seed) {
    RandomWalker random_walker = {
        .random = {seed}, .tuning = tread_walker_default_tuning(), .dt = 1.0 / 60};
    assert_ok(tread_walker_spawn(&random_walker.walker, &random_walker.tuning,
                                 tread_spawn_at(arena->spawn), arena->query));
    return random_walker;
}

static void change_input(RandomWalker *random_walker) {
    static const double speeds[] = {1, 5, 5, 8, 8, 20, 50, 50};
    static const double rates[] = {30, 60, 60, 60, 144, 500};
    Random *random = &random_walker->random;
    TreadWalkerTuning *tuning = &random_walker->tuning;
    tuning->walk_speed = speeds[random_below(random, COUNT_OF(speeds))];
    tuning->acceleration = random_chance(random, 0.3) ? 1e4 : 8 * tuning->walk_speed;
    tuning->air_acceleration = tuning->acceleration / 4;
    random_walker->dt = 1 / rates[random_below(random, COUNT_OF(rates))];
    random_walker->command.yaw = random_between(random, -TREAD_PI, TREAD_PI);
    random_walker->command.forward = random_chance(random, 0.95);
    random_walker->command.crouch.held = random_chance(random, 0.1);
    random_walker->ticks_to_change = (int)random_between(random, 5, 90);
}

void random_walker_choose_input(RandomWalker *random_walker) {
    if (--random_walker->ticks_to_change < 0) {
        change_input(random_walker);
    }
    tread_button_set(&random_walker->command.jump,
                     random_chance(&random_walker->random, random_walker->dt / 2));
}

void random_walker_step(RandomWalker *random_walker, TreadQuery *query) {
    random_walker_choose_input(random_walker);
    assert_ok(tread_walker_step(&random_walker->walker, &random_walker->tuning,
                                &random_walker->command, query, random_walker->dt));
}
