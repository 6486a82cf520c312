/* Tests the public probes for a wall, the ground and a ledge. */
#include "scenes.h"

static TreadHit probe_wall(Testbed *testbed, TreadVec3 direction, double reach) {
    const TreadMoverTuning capsule = tread_walker_capsule(&testbed->walker, &testbed->tuning);
    TreadHit hit;
    assert_ok(tread_probe_wall(&testbed->walker.mover, &capsule,
                               vector_to_world(testbed, direction), reach, testbed->query, &hit));
    return hit;
}

static TreadLedge probe_ledge(Testbed *testbed, TreadLedgeSearch search) {
    const TreadMoverTuning capsule = tread_walker_capsule(&testbed->walker, &testbed->tuning);
    TreadLedge ledge;
    search.direction = vector_to_world(testbed, search.direction);
    assert_ok(tread_probe_ledge(&testbed->walker.mover, &capsule, search, testbed->query, &ledge));
    return ledge;
}

SCENE_TEST(the_wall_probe_finds_a_wall_and_neither_its_seams_nor_a_crate) {
    start_on_floor(testbed, 60);
    for (int i = -4; i < 4; i++) {
        add_box(testbed, xyz(0.6, 0, i / 2.0), xyz(2, 3, (i + 1) / 2.0));
    }
    add_box(testbed, xyz(-1.5, 0, -1), xyz(-0.45, 0.6, 1));
    spawn(testbed, xyz(0, 0, 0.1));
    const TreadHit wall = probe_wall(testbed, xyz(0, 0, 0), 1);
    assert_near(wall.fraction, 0.2, 1e-4);
    assert_vec_near(vector_from_world(testbed, wall.normal), xyz(-1, 0, 0), 1e-3);
    assert_vec_near(point_from_world(testbed, wall.point), xyz(0.6, 1.1, 0.1), 0.3);
    assert_that(probe_wall(testbed, xyz(1, 0, 1), 1).found);
    assert_that(!probe_wall(testbed, xyz(1, 0, 0), 0.19).found);
    assert_that(!probe_wall(testbed, xyz(0, 0, -1), 1).found);
    assert_that(!probe_wall(testbed, xyz(-1, 0, 0), 1).found);
}

SCENE_TEST(the_ground_probe_gives_only_walkable_ground_within_its_depth) {
    EACH(double, degrees, 30, 60) {
        start_on_floor(testbed, 60);
        add_slope(testbed, -2, *degrees, 9, 1);
        spawn(testbed, xyz(0, 0, 0));
        const TreadMoverTuning capsule = tread_walker_capsule(&testbed->walker, &testbed->tuning);
        const TreadVec3 point = point_to_world(testbed, xyz(1, 5, -3));
        TreadHit hit;
        assert_ok(
            tread_probe_ground(&testbed->walker.mover, &capsule, point, 3, testbed->query, &hit));
        assert_that(!hit.found);
        assert_ok(
            tread_probe_ground(&testbed->walker.mover, &capsule, point, 9, testbed->query, &hit));
        assert_int_equal(hit.found, *degrees < 45);
        assert_that(!hit.found ||
                    tread_length(tread_sub(point_from_world(testbed, hit.point),
                                           xyz(1, tan(*degrees * TREAD_DEGREES), -3))) < 1e-4);
    }
}

SCENE_TEST(the_ledge_probe_finds_an_edge_at_any_height_and_angle) {
    Random random = {(uint64_t)environment_number("TREAD_SEED", 1)};
    for (int i = 0; i < 40; i++) {
        const double height = random_between(&random, 0.5, 3);
        const double gap = random_between(&random, 0.01, 0.9);
        const double aside = random_between(&random, -1, 1);
        const bool has_room = random_chance(&random, 0.7);
        start_on_floor(testbed, 60);
        describe_case("%g m high, %g m off", height, gap);
        add_box(testbed, xyz(-5, i % 2 ? 0 : height - 0.05, -4), xyz(5, height, -0.4 - gap));
        add_box(testbed, xyz(-5, height + (has_room ? 2 : 1), -4), xyz(5, 9, -0.4 - gap));
        spawn(testbed, xyz(0, 0, 0));
        const TreadLedge ledge =
            probe_ledge(testbed, (TreadLedgeSearch){{aside, 0, -1}, 1, 0.2, 3.1});
        assert_that(ledge.found);
        assert_vec_near(point_from_world(testbed, ledge.point), xyz(0, height, -0.4 - gap), 1e-3);
        assert_vec_near(vector_from_world(testbed, ledge.normal), xyz(0, 0, 1), 2e-3);
        assert_int_equal(ledge.has_room, has_room);
        assert_that(!probe_ledge(testbed, (TreadLedgeSearch){{0, 0, 1}, 1, 0.2, 3.1}).found);
        assert_that(
            !probe_ledge(testbed, (TreadLedgeSearch){{0, 0, -1}, 1, 0.2, height - 0.01}).found);
    }
}

SCENE_TEST(a_seam_in_a_wall_and_a_floor_behind_it_are_no_ledge) {
    start_on_floor(testbed, 60);
    for (int i = 0; i < 8; i++) {
        add_box(testbed, xyz(-5, i / 2.0, -0.52), xyz(5, (i + 1) / 2.0, -0.5));
    }
    add_box(testbed, xyz(-5, 0, -4), xyz(5, 2, -0.52));
    spawn(testbed, xyz(0, 0, 0));
    assert_that(!probe_ledge(testbed, (TreadLedgeSearch){{0, 0, -1}, 1, 0.2, 3.5}).found);
}

SCENE_TEST(a_bad_probe_is_named_and_writes_nothing) {
    start_on_floor(testbed, 60);
    spawn(testbed, xyz(0, 0, 0));
    const TreadMover *mover = &testbed->walker.mover;
    const TreadMoverTuning capsule = tread_walker_capsule(&testbed->walker, &testbed->tuning);
    const TreadVec3 ahead = vector_to_world(testbed, xyz(0, 0, -1));
    TreadQuery *query = testbed->query;
    TreadHit hit = {.surface = 7};
    TreadLedge ledge = {.surface = 7};
    EACH(double, bad, NAN, INFINITY, -60, 1e4) {
        assert_fails(tread_probe_wall(mover, &capsule, ahead, *bad, query, &hit), TREAD_BAD_VALUE,
                     "reach");
        assert_fails(tread_probe_ground(mover, &capsule, ahead, *bad, query, &hit), TREAD_BAD_VALUE,
                     "depth");
        assert_fails(tread_probe_ledge(mover, &capsule, (TreadLedgeSearch){ahead, *bad, 0, 1},
                                       query, &ledge),
                     TREAD_BAD_VALUE, "reach");
        assert_fails(tread_probe_ledge(mover, &capsule, (TreadLedgeSearch){ahead, 1, *bad, 1},
                                       query, &ledge),
                     TREAD_BAD_VALUE, "lowest");
        assert_fails(tread_probe_ledge(mover, &capsule, (TreadLedgeSearch){ahead, 1, 0, *bad},
                                       query, &ledge),
                     TREAD_BAD_VALUE, "highest");
    }
    assert_fails(tread_probe_wall(mover, &capsule, xyz(NAN, 0, 0), 1, query, &hit), TREAD_BAD_VALUE,
                 "direction");
    assert_fails(tread_probe_ground(mover, &capsule, xyz(NAN, 0, 0), 1, query, &hit),
                 TREAD_BAD_VALUE, "point");
    assert_fails(tread_probe_ledge(mover, &capsule,
                                   (TreadLedgeSearch){testbed->setting->up, 1, 0, 1}, query,
                                   &ledge),
                 TREAD_BAD_VALUE, "vertical");
    assert_int_equal(hit.surface + ledge.surface, 14);
}
