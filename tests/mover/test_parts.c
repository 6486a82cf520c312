/* Properties of the core's small pure parts. */
#include "base/exact.h"
#include "base/trig.h"
#include "collide/hull.h"
#include "mover/planes.h"
#include "support/test.h"

TEST(our_own_mathematics_matches_the_c_library) {
    Random random = {1};
    for (int i = 0; i < 100000; i++) {
        const double angle = random_between(&random, -20, 20);
        assert_near(tr_sin_cos(angle).sin, sin(angle), 1e-14);
        assert_near(tr_sin_cos(angle).cos, cos(angle), 1e-14);
        assert_near(tr_atan2(3 * sin(angle), 3 * cos(angle)), atan2(sin(angle), cos(angle)), 1e-14);
        assert_near(tr_decay(3 * fabs(angle)), exp(-3 * fabs(angle)), 1e-15);
    }
    assert_near(hypot(tr_sin_cos(1e300).sin, tr_sin_cos(1e300).cos), 1, 1e-14);
}

static void store_and_add(Vec3 point, float *restrict stored, Vec3 *restrict sum) {
    vec_store(stored, point);
    *sum = vec_add(*sum, vec_load(stored));
}

TEST(a_vector_that_is_stored_in_floats_comes_back_rounded) {
    /* The call goes through a pointer, so that the function is compiled for any input. */
    void (*volatile call)(Vec3, float *, Vec3 *) = store_and_add;
    float stored[3];
    Vec3 sum = {0, 0, 0};
    call(vec(0.1, 0.2, 0.3), stored, &sum);
    assert_that(sum.x == 0.1F && sum.y == 0.2F && sum.z == 0.3F);
}

static bool is_allowed(const Plane *planes, size_t count, TreadVec3 point, double slack) {
    for (size_t i = 0; i < count; i++) {
        if (tread_dot(planes[i].normal, point) < planes[i].offset - slack) {
            return false;
        }
    }
    return true;
}

TEST(the_solver_finds_the_nearest_allowed_point) {
    Random random = {1};
    for (int round = 0; round < 3000; round++) {
        describe_case("round %d", round);
        const TreadVec3 target = random_point(&random, 1);
        Plane given[12];
        Planes planes = {.count = 0};
        const size_t count = 1 + random_below(&random, COUNT_OF(given));
        for (size_t i = 0; i < count; i++) { /* Every plane allows the origin. */
            const TreadVec3 normal =
                i > 0 && random_chance(&random, 0.2) ? given[0].normal : random_direction(&random);
            given[i] = (Plane){normal, random_between(&random, -0.3, 0)};
            tr_planes_add(&planes, given[i], target);
        }
        TreadVec3 solution;
        ActivePlanes active;
        assert_that(tr_planes_solve(&planes, target, &solution, &active));
        assert_that(is_allowed(given, count, solution, 1e-5));
        for (int i = 0; i < 200; i++) {
            const TreadVec3 rival = tread_add(solution, random_point(&random, 0.02));
            assert_that(!is_allowed(given, count, rival, 0) ||
                        tread_length(tread_sub(rival, target)) >=
                            tread_length(tread_sub(solution, target)) - 1e-9);
        }
    }
}

TEST(sliding_along_walls_is_what_the_solver_would_do) {
    Random random = {1};
    for (int round = 0; round < 3000; round++) {
        describe_case("round %d", round);
        const TreadVec3 move = horizontal(random_point(&random, 1));
        Walls walls = {0};
        Planes planes = {.count = 0};
        for (int i = 0; i <= round % 2; i++) {
            walls.normals[i] = vec_normalize(horizontal(random_direction(&random)));
            tr_planes_add(&planes, (Plane){walls.normals[i], 0}, move);
        }
        TreadVec3 solution;
        ActivePlanes active;
        assert_that(tr_planes_solve(&planes, move, &solution, &active));
        assert_vec_near(tr_slide_along(&walls, move), solution, 1e-5);
    }
}

TEST(the_solver_says_when_nothing_is_allowed) {
    Planes planes = {.count = 0};
    TreadVec3 solution;
    ActivePlanes active;
    for (int i = 0; i < 3; i++) {
        tr_planes_add(&planes,
                      (Plane){xyz(cos(i * 2 * TREAD_PI / 3), 0, sin(i * 2 * TREAD_PI / 3)), 0.01},
                      xyz(0, 0, 0));
    }
    assert_that(!tr_planes_solve(&planes, xyz(0, 0, 0), &solution, &active));
}

static TreadVec3 hull_corner(const TreadConvex *hull, size_t corner) {
    return vec_load(hull->points + 3 * (size_t)hull->faces[corner]);
}

/* No point may lie outside a face, and the faces must reach as far as the points in any direction.
 */
static void check_hull(const TreadConvex *hull, Random *random) {
    const TreadVec3 way = random_direction(random);
    double reach = -HUGE_VAL;
    TreadVec3 area = {0, 0, 0};
    for (size_t i = 0; i < 3 * (size_t)hull->face_count; i += 3) {
        const TreadVec3 a = hull_corner(hull, i);
        const TreadVec3 normal = tread_cross(tread_sub(hull_corner(hull, i + 1), a),
                                             tread_sub(hull_corner(hull, i + 2), a));
        area = tread_add(area, normal);
        for (size_t k = 0; k < 3; k++) {
            reach = fmax(reach, tread_dot(way, hull_corner(hull, i + k)));
        }
        for (size_t p = 0; p < hull->point_count; p++) {
            assert_between(tread_dot(normal, tread_sub(vec_load(hull->points + 3 * p), a)),
                           -HUGE_VAL, 1e-4);
        }
    }
    for (size_t p = 0; p < hull->point_count; p++) {
        assert_between(tread_dot(way, vec_load(hull->points + 3 * p)), -HUGE_VAL, reach + 1e-5);
    }
    for (size_t p = 0; p < hull->point_count; p++) { /* The hull is closed, or else flat. */
        assert_near(
            tread_dot(area, tread_sub(vec_load(hull->points + 3 * p), hull_corner(hull, 0))), 0,
            1e-4);
    }
}

TEST(a_hull_wraps_any_points_even_flat_or_repeated_ones) {
    Random random = {1};
    TreadAllocator allocator;
    Buffer scratch = {0};
    assert_ok(tr_choose_allocator(NULL, &allocator));
    for (int trial = 0; trial < 2000; trial++) {
        describe_case("trial %d", trial);
        float points[3 * 60];
        const size_t dimensions = 3 - random_below(&random, 4) * random_below(&random, 2);
        const bool is_on_grid = random_chance(&random, 0.5);
        for (size_t i = 0; i < COUNT_OF(points); i++) {
            const double value = i % 3 < dimensions ? random_between(&random, -1.5, 1.5) : 0;
            points[i] = (float)(is_on_grid ? round(value) : value);
        }
        TreadConvex hull = tread_hull(points, 1 + (uint32_t)random_below(&random, 60));
        assert_that(tr_find_faces(&hull, &scratch, &allocator));
        check_hull(&hull, &random);
    }
    tr_buffer_release(&scratch, &allocator);
}

TEST(a_name_gives_its_role_in_any_case_and_with_a_number) {
    assert_int_equal(tread_name_role("Pool-WATER.001"), TREAD_ROLE_WATER);
    assert_int_equal(tread_name_role("rock-colonly"), TREAD_ROLE_COLLISION_ONLY);
    assert_int_equal(tread_name_role("Spawn.002"), TREAD_ROLE_SPAWN);
    assert_int_equal(tread_name_role("route-12.001"), TREAD_ROLE_ROUTE);
    EACH(char *, name, "", "water", "respawn", "spawn-1", "route", "route-", "route-66-sign",
         "nice", "x-nocol.", "x-nocol-y") {
        assert_int_equal(tread_name_role(*name), TREAD_ROLE_SOLID);
    }
}
