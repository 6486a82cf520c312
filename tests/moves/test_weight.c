/* Tests characters of different masses, standing on a character, and characters in reports. */
#include "support/random/crowd.h"

static Crowd crowd;

static void add_box(TreadVec3 centre, TreadVec3 size) {
    const TreadConvex box = tread_box(size);
    TreadBody body = tread_default_body();
    body.pose.position = centre;
    assert_ok(tread_world_add_convex(crowd.world, &body, &box, NULL));
}

static void open_crowd(double hz) {
    describe_case("%g Hz", hz);
    tread_query_destroy(crowd.query);
    tread_world_destroy(crowd.world);
    crowd = (Crowd){0};
    assert_ok(tread_world_create(NULL, &crowd.world));
    assert_ok(tread_query_create(tread_world_scene(crowd.world), NULL, &crowd.query));
    add_box(xyz(0, -0.5, 0), xyz(100, 1, 100));
}

static void run_crowd(double hz, double seconds) {
    for (long left = lround(seconds * hz); left > 0; left--) {
        crowd_tick(&crowd, 1 / hz);
        assert_between(deepest_overlap(&crowd), -100, 0.1);
    }
}

/* Returns the collision with another walker that a walker's next step would report, or all zero. */
static TreadCollision collision_with(const RandomWalker *member, const RandomWalker *other,
                                     double hz) {
    TreadWalker copy = member->walker;
    TreadReport report;
    assert_ok(tread_walker_step_and_report(&copy, &member->tuning, &member->command, crowd.query,
                                           1 / hz, &report));
    for (uint32_t i = 0; i < report.count; i++) {
        if (report.collisions[i].body == other->walker.mover.id) {
            return report.collisions[i];
        }
    }
    return (TreadCollision){0};
}

TEST(a_heavy_walker_shoves_a_light_one_along_but_not_into_a_wall) {
    EACH(double, hz, 30, 60, 144, 500)
        EACH(double, resistance, 0, -1) {
            open_crowd(*hz);
            add_box(xyz(0, 2, -20.5), xyz(9, 4, 1));
            RandomWalker *heavy = crowd_add(&crowd, xyz(0, 0, 0));
            RandomWalker *light = crowd_add(&crowd, xyz(0, 0, -2));
            heavy->tuning.mass = 5000;
            heavy->command.forward = 1;
            light->command.forward = *resistance;
            run_crowd(*hz, 1);
            const double start = light->walker.mover.position.z;
            run_crowd(*hz, 1);
            assert_between(start - light->walker.mover.position.z, 4.5, 5);
            const TreadCollision felt = collision_with(light, heavy, *hz);
            assert_that(felt.is_character && collision_with(heavy, light, *hz).is_character);
            assert_vec_near(felt.normal, xyz(0, 0, -1), 1e-6);
            assert_vec_near(felt.point, tread_add(heavy->walker.mover.position, xyz(0, 0.9, -0.4)),
                            1e-3);
            run_crowd(*hz, 4);
            assert_near(light->walker.mover.position.z, -19.6, 1e-3);
            assert_near(heavy->walker.mover.position.z, -18.8, 0.07);
        }
}

TEST(a_light_walker_is_stopped_by_a_heavy_one_and_both_get_the_contact) {
    EACH(double, hz, 30, 60, 144, 500) {
        open_crowd(*hz);
        RandomWalker *light = crowd_add(&crowd, xyz(0, 0, 0));
        RandomWalker *heavy = crowd_add(&crowd, xyz(0, 0, -3));
        heavy->tuning.mass = 5000;
        light->command.forward = 1;
        for (int ticks = 0; !collision_with(heavy, light, *hz).is_character; ticks++) {
            assert_between(ticks / *hz, 0, 0.55);
            crowd_tick(&crowd, 1 / *hz);
        }
        assert_near(collision_with(heavy, light, *hz).speed, 5, 1e-6);
        assert_near(collision_with(light, heavy, *hz).speed, 5, 1e-6);
        run_crowd(*hz, 3);
        assert_near(heavy->walker.mover.position.z, -3, 0.01);
        assert_near(light->walker.mover.position.z, -2.2, 0.02);
    }
}

TEST(a_walker_stands_on_another_only_if_its_tuning_allows_and_is_carried) {
    EACH(double, hz, 30, 60, 144, 500)
        EACH(int, may_stand, 0, 1) {
            open_crowd(*hz);
            add_box(xyz(0, 0.1, -8), xyz(9, 0.2, 10));
            RandomWalker *lower = crowd_add(&crowd, xyz(0, 0, 0));
            RandomWalker *upper = crowd_add(&crowd, xyz(0.1, 4, -0.2));
            upper->tuning.stand_on_characters = *may_stand;
            run_crowd(*hz, 2);
            const TreadMover *mover = &upper->walker.mover;
            assert_int_equal(mover->ground.body == lower->walker.mover.id, *may_stand);
            if (*may_stand) {
                const TreadVec3 offset = xyz(0.1, 1 + sqrt(0.64 - 0.05), -0.2);
                assert_vec_near(tread_sub(mover->position, lower->walker.mover.position), offset,
                                1e-3);
                const TreadCollision ground = collision_with(upper, lower, *hz);
                assert_that(ground.is_ground && ground.is_character);
                assert_that(collision_with(lower, upper, *hz).is_character);
                lower->command.forward = 0.4;
                for (int ticks = 0; ticks < 3 * *hz; ticks++) {
                    crowd_tick(&crowd, 1 / *hz);
                }
                assert_vec_near(lower->walker.mover.position, xyz(0, 0.2, -5.95), 0.01);
                assert_vec_near(tread_sub(mover->position, lower->walker.mover.position), offset,
                                0.15);
                upper->command.right = 1;
                run_crowd(*hz, 1);
                assert_between(mover->position.y, 0, 0.21);
            }
        }
}
