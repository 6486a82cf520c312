/* Compares ray casts, shape casts and overlap tests with the checker, on generated levels. */
#include "support/random/arena.h"

#define CASTS 1500

/* A cast must stop within this many metres of a surface. */
#define EXACT 1e-4

static TreadVec3 along(TreadVec3 start, TreadVec3 displacement, double fraction) {
    return tread_add(start, tread_scale(displacement, fraction));
}

/* Returns a point above everything, since the checker cannot tell that a cast starts inside a
 * solid. */
static TreadVec3 random_start(Random *random) {
    return tread_add(random_point(random, 1.5), xyz(0, 8, 0));
}

static TreadVec3 random_displacement(Random *random) {
    const TreadVec3 direction = random_direction(random);
    return tread_scale(direction, random_between(random, 0, 40));
}

/* A sphere of this radius must be clear up to the hit, and must touch a surface at the hit. */
static void check_sphere_hit(Arena *arena, TreadVec3 start, TreadVec3 displacement, double radius,
                             TreadHit hit) {
    const TreadVec3 end = along(start, displacement, hit.fraction);
    const TreadVec3 short_of_end =
        along(start, displacement,
              fmax(hit.fraction - (radius > 0 ? 0 : 0.01 / tread_length(displacement)), 0));
    assert_between(checker_distance(&arena->checker, start, short_of_end, 2),
                   radius > 0 ? radius - EXACT : 1e-9, 2);
    if (hit.found) {
        assert_near(checker_distance(&arena->checker, end, end, 2), radius, EXACT);
        assert_vec_near(along(hit.point, hit.normal, radius), end, EXACT);
        assert_near(tread_length(hit.normal), 1, 1e-9);
        assert_that(tread_dot(hit.normal, displacement) < 0 && hit.body != TREAD_NO_BODY);
    } else {
        assert_near(hit.fraction, 1, 0);
    }
}

TEST(rays_and_spheres_stop_at_the_first_surface) {
    Arena arena;
    arena_generate(&arena, 1);
    Random random = {1};
    int hits = 0;
    for (int i = 0; i < 2 * CASTS; i++) {
        describe_case("cast %d", i);
        const TreadVec3 start = random_start(&random);
        const TreadVec3 displacement = random_displacement(&random);
        const TreadConvex sphere = tread_sphere(i % 2 ? random_between(&random, 0.01, 1) : 0);
        TreadHit hit;
        assert_ok(sphere.radius > 0 ? tread_cast_convex(arena.query, &sphere, pose_at(start),
                                                        displacement, tread_default_filter(), &hit)
                                    : tread_cast_ray(arena.query, start, displacement,
                                                     tread_default_filter(), &hit));
        check_sphere_hit(&arena, start, displacement, sphere.radius, hit);
        hits += hit.found;
    }
    assert_between(hits, CASTS / 2.0, 1.8 * CASTS);
    arena_close(&arena);
}

static uint32_t count_overlaps(const Arena *arena, const TreadConvex *convex, TreadPose pose) {
    uint32_t count = 0;
    assert_ok(tread_overlap(arena->query, convex, pose, tread_default_filter(), NULL, 0, &count));
    return count;
}

TEST(boxes_and_hulls_stop_just_where_they_begin_to_overlap) {
    Arena arena;
    arena_generate(&arena, 2);
    Random random = {2};
    int hits = 0;
    for (int i = 0; i < CASTS; i++) {
        describe_case("cast %d", i);
        const float points[] = {0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 1, 0.2F, 0.2F, 0.2F};
        const TreadConvex convex = i % 2 ? tread_box(xyz(0.3, 1, 2)) : tread_hull(points, 5);
        TreadPose pose = {random_start(&random), random_rotation(&random)};
        const TreadVec3 displacement = random_displacement(&random);
        TreadHit hit;
        assert_ok(tread_cast_convex(arena.query, &convex, pose, displacement,
                                    tread_default_filter(), &hit));
        const TreadVec3 start = pose.position;
        for (int part = 1; part <= 16; part++) {
            pose.position = along(start, displacement,
                                  hit.fraction * part / 16 - 1e-3 / tread_length(displacement));
            assert_int_equal(count_overlaps(&arena, &convex, pose), 0);
        }
        if (hit.found) {
            pose.position = along(along(start, displacement, hit.fraction), hit.normal, -EXACT);
            assert_that(count_overlaps(&arena, &convex, pose) > 0);
            assert_near(checker_distance(&arena.checker, hit.point, hit.point, 1), 0, EXACT);
            hits++;
        }
    }
    assert_between(hits, CASTS / 4.0, 0.9 * CASTS);
    arena_close(&arena);
}

TEST(a_capsule_overlaps_whatever_the_checker_says_it_touches) {
    Arena arena;
    arena_generate(&arena, 3);
    Random random = {3};
    const TreadConvex capsule = tread_capsule(0.5, 3);
    int touching = 0;
    for (int i = 0; i < CASTS; i++) {
        describe_case("pose %d", i);
        TreadPose pose = {random_point(&random, 14), random_rotation(&random)};
        pose.position.y = 2 + pose.position.y / 10;
        const TreadVec3 half = tread_rotate(pose.rotation, xyz(0, 1, 0));
        const double gap = checker_distance(&arena.checker, tread_sub(pose.position, half),
                                            tread_add(pose.position, half), 1) -
                           0.5;
        assert_that(fabs(gap) < EXACT || (count_overlaps(&arena, &capsule, pose) > 0) == (gap < 0));
        touching += gap < 0;
    }
    assert_between(touching, CASTS / 10.0, 0.9 * CASTS);
    arena_close(&arena);
}

static void open_with_block(Arena *arena) {
    *arena = (Arena){0};
    const TreadConvex block = tread_box(xyz(20, 20, 20));
    TreadBody body = tread_default_body();
    body.id = 7;
    body.surface = 3;
    body.pose.position.y = -10;
    assert_ok(tread_world_create(NULL, &arena->world));
    assert_ok(tread_world_add_convex(arena->world, &body, &block, NULL));
    assert_ok(tread_query_create(tread_world_scene(arena->world), NULL, &arena->query));
}

TEST(the_inside_of_a_convex_body_is_solid) {
    Arena arena;
    open_with_block(&arena);
    const TreadConvex ball = tread_sphere(1);
    const TreadWalkerTuning tuning = tread_walker_default_tuning();
    TreadHit hit;
    TreadWalker walker;
    assert_int_equal(count_overlaps(&arena, &ball, pose_at(xyz(0, -10, 0))), 1);
    assert_ok(
        tread_cast_ray(arena.query, xyz(0, -10, 0), xyz(1, 0, 0), tread_default_filter(), &hit));
    assert_that(hit.found && hit.fraction == 0 && hit.body == 7 && hit.surface == 3);
    assert_fails(tread_walker_spawn(&walker, &tuning, tread_spawn_at(xyz(0, -10, 0)), arena.query),
                 TREAD_NO_ROOM, "inside");
    arena_close(&arena);
}

TEST(a_shape_that_touches_can_move_along_or_away_but_not_in) {
    Arena arena;
    open_with_block(&arena);
    EACH(TreadConvex, convex, tread_sphere(0.5), tread_box(xyz(1, 1, 1))) {
        EACH(TreadVec3, displacement, {5, 0, 3}, {0, 1, 0}, {0, -1, 0}, {1, -0.1, 0}) {
            describe_case("%u points, displacement %g %g %g", convex->point_count, displacement->x,
                          displacement->y, displacement->z);
            TreadHit hit;
            assert_ok(tread_cast_convex(arena.query, convex, pose_at(xyz(-2, 0.5, 0)),
                                        *displacement, tread_default_filter(), &hit));
            assert_int_equal(hit.found, displacement->y < 0);
            assert_near(hit.fraction, displacement->y < 0 ? 0 : 1, 1e-4);
        }
    }
    arena_close(&arena);
}

TEST(a_very_long_cast_is_exact_and_a_bad_one_is_refused) {
    Arena arena;
    open_with_block(&arena);
    TreadHit hit;
    assert_ok(tread_cast_ray(arena.query, xyz(3e5, 4e5, 1), xyz(-6e5, -8e5, 0),
                             tread_default_filter(), &hit));
    assert_vec_near(hit.point, xyz(0, 0, 1), EXACT);
    assert_vec_near(hit.normal, xyz(0, 1, 0), 1e-6);
    assert_fails(
        tread_cast_ray(arena.query, xyz(0, 1, 0), xyz(0, 2e6, 0), tread_default_filter(), &hit),
        TREAD_BAD_VALUE, "limit");
    assert_fails(
        tread_cast_ray(arena.query, xyz(NAN, 1, 0), xyz(0, 1, 0), tread_default_filter(), &hit),
        TREAD_BAD_VALUE, "start");
    const TreadConvex squat = tread_capsule(1, 1);
    assert_fails(tread_cast_convex(arena.query, &squat, pose_at(xyz(0, 5, 0)), xyz(0, 1, 0),
                                   tread_default_filter(), &hit),
                 TREAD_BAD_VALUE, "twice");
    arena_close(&arena);
}
