/* Tests the ledge hang. */
#include "scenes.h"

/* Jumps at a ledge that is toward -Z, and lets go of the stick once the walker hangs. */
static void catch_ledge(Testbed *testbed) {
    testbed->tuning.hang_reach = 2;
    spawn(testbed, xyz(0, 0, 0));
    testbed->command.forward = 1;
    run_for(testbed, 0.3);
    tap_jump(testbed);
    run_until_gait(testbed, TREAD_HANGING, 1);
    run_for(testbed, 0.3);
    assert_int_equal(testbed->walker.gait, TREAD_HANGING);
    testbed->command.forward = 0;
    tick(testbed);
}

static void add_block(Testbed *testbed) { add_box(testbed, xyz(-2, 0, -5), xyz(2, 2.7, -1)); }

SCENE_TEST(a_jump_catches_a_ledge_and_hangs_still_until_a_crouch) {
    EACH_RATE(hz)
        EACH(double, bottom, 0, 2.6) {
            start_on_floor(testbed, *hz);
            add_box(testbed, xyz(-2, *bottom, -5), xyz(2, 2.7, *bottom > 0 ? -3.4 : -1));
            add_box(testbed, xyz(-2, 0, -5), xyz(2, 2.6, *bottom > 0 ? -3.6 : -1.5));
            catch_ledge(testbed);
            assert_near(testbed->feet.y, 0.7, 3e-3);
            assert_stays_still(testbed, 1);
            testbed->command.crouch.held = true;
            tick(testbed);
            testbed->command.crouch.held = false;
            run_for(testbed, 0.5);
            assert_that(testbed->grounded);
        }
}

SCENE_TEST(a_ledge_out_of_reach_is_not_caught_and_one_too_low_to_hang_from_is_climbed) {
    EACH(double, height, 3.06, 1.9) {
        start_on_floor(testbed, 60);
        testbed->tuning.hang_reach = 2;
        add_box(testbed, xyz(-2, 0, -5), xyz(2, *height, -0.5));
        spawn(testbed, xyz(0, 0, 0));
        testbed->command.forward = 1;
        tap_jump(testbed);
        run_for(testbed, 1.5);
        assert_that(testbed->grounded);
        assert_near(testbed->feet.y, *height < 2 ? *height : 0, 0.01);
    }
}

SCENE_TEST(a_jump_or_a_fresh_push_climbs_if_there_is_room) {
    EACH_RATE(hz)
        EACH(int, jumps, 0, 1)
            EACH(double, room, 1.9, 1) {
                start_on_floor(testbed, *hz);
                add_block(testbed);
                add_box(testbed, xyz(-2, 2.7 + *room, -5), xyz(2, 6, -1));
                catch_ledge(testbed);
                testbed->command.forward = !*jumps;
                tread_button_set(&testbed->command.jump, *jumps);
                run_for(testbed, 1.3);
                assert_near(testbed->feet.y, *room > 1.8 ? 2.7 : 0.7, 3e-3);
                assert_int_equal(testbed->walker.gait, *room > 1.8 ? TREAD_WALKING : TREAD_HANGING);
                assert_int_equal(testbed->jumps, 1);
            }
}

static void shimmy(Testbed *testbed, double stick, double seconds) {
    testbed->command.right = stick;
    for (int ticks = 0; ticks < seconds * testbed->hz; ticks++) {
        tick(testbed);
        assert_int_equal(testbed->walker.gait, TREAD_HANGING);
    }
}

SCENE_TEST(a_held_push_goes_along_the_ledge_and_right_round_a_block) {
    EACH_RATE(hz)
        EACH(double, side, 1, -1) {
            start_on_floor(testbed, *hz);
            testbed->tuning.face_movement = 1;
            add_block(testbed);
            catch_ledge(testbed);
            shimmy(testbed, *side, 1);
            assert_vec_near(testbed->feet, xyz(1.5 * *side, 0.7, -0.6), 5e-3);
            shimmy(testbed, *side, (8 + 0.4 * TREAD_PI) / 1.5);
            assert_vec_near(testbed->feet, xyz(-1.5 * *side, 0.7, -5.4), 0.15);
            assert_near(fabs(body_yaw(testbed)), 180, 0.5);
        }
}

SCENE_TEST(a_hang_turns_an_inner_corner_and_stops_at_a_wall) {
    EACH_RATE(hz) {
        start_on_floor(testbed, *hz);
        add_block(testbed);
        add_box(testbed, xyz(2, 0, -5), xyz(5, 2.7, 2));
        add_box(testbed, xyz(-5, 0, 2), xyz(5, 6, 3));
        catch_ledge(testbed);
        shimmy(testbed, 1, 3.5);
        assert_vec_near(testbed->feet, xyz(1.6, 0.7, 1.6), 0.05);
        assert_stays_still(testbed, 0.3);
    }
}

SCENE_TEST(a_hang_stops_at_the_end_of_a_narrow_ledge_and_follows_one_that_slopes) {
    EACH_RATE(hz) {
        start_on_floor(testbed, *hz);
        add_box(testbed, xyz(-9, 0, -2), xyz(9, 9, -1.15));
        add_prism(
            testbed,
            (TreadVec3[]){{-1, 2.3, -1.15}, {3, 3.5, -1.15}, {3, 3.6, -1.15}, {-1, 2.4, -1.15}}, 4,
            xyz(0, 0, 0.15));
        catch_ledge(testbed);
        shimmy(testbed, 1, 3);
        assert_between(testbed->feet.x, 2.9, 3.7);
        assert_near(testbed->feet.y, 1.6, 0.01);
        assert_stays_still(testbed, 0.3);
        shimmy(testbed, -1, 2);
        assert_vec_near(testbed->feet, xyz(0.3, 0.8, -0.6), 0.25);
    }
}

SCENE_TEST(a_hang_holds_on_a_leaning_wall_with_a_bevel) {
    EACH_RATE(hz) {
        start_on_floor(testbed, *hz);
        add_prism(testbed,
                  (TreadVec3[]){
                      {-9, 0, -1}, {-9, 2.64, -1.25}, {-9, 2.7, -1.3}, {-9, 2.7, -5}, {-9, 0, -5}},
                  5, xyz(18, 0, 0));
        catch_ledge(testbed);
        assert_stays_still(testbed, 0.3);
        shimmy(testbed, 1, 1);
        assert_near(testbed->feet.x, 1.5, 0.02);
        tap_jump(testbed);
        testbed->command.right = 0;
        run_for(testbed, 1.5);
        assert_near(testbed->feet.y, 2.7, 3e-3);
    }
}

SCENE_TEST(a_moving_ledge_carries_a_hanging_walker_and_a_push_ends_the_hang) {
    EACH_RATE(hz) {
        start_on_floor(testbed, *hz);
        const BoxBody *block = add_box_body(testbed, (BoxBodyDef){{-9, -5, -5},
                                                                  {9, 2.2, -1},
                                                                  .velocity = {1, 0.6, 0},
                                                                  .angular_velocity = {0, 0.1, 0}});
        catch_ledge(testbed);
        const TreadVec3 spot = feet_on(testbed, block);
        run_for(testbed, 2);
        assert_vec_near(feet_on(testbed, block), spot, 1e-3);
        push(testbed, xyz(0, 0, 0.5));
        run_until_grounded(testbed, true);
    }
}

SCENE_TEST(a_jump_with_the_stick_pulled_back_leaves_the_ledge) {
    start_on_floor(testbed, 60);
    add_block(testbed);
    catch_ledge(testbed);
    testbed->command.forward = -1;
    tap_jump(testbed);
    run_until_grounded(testbed, true);
    assert_int_equal(testbed->jumps, 2);
    assert_between(testbed->feet.z, 3, 6);
}

SCENE_TEST(a_fence_is_caught_however_thin) {
    EACH(double, thickness, 0.002, 0.03) {
        start_on_floor(testbed, 60);
        add_box(testbed, xyz(-9, 0, -1 - *thickness), xyz(9, 2.7, -1));
        catch_ledge(testbed);
        shimmy(testbed, 1, 1);
        assert_vec_near(testbed->feet, xyz(1.5, 0.7, -0.6), 0.01);
    }
}

SCENE_TEST(a_wall_that_leans_back_by_18_degrees_is_caught) {
    EACH_RATE(hz) {
        start_on_floor(testbed, *hz);
        add_prism(testbed, (TreadVec3[]){{-9, 0, -1}, {-9, 2.7, -1.88}, {-9, 2.7, -5}, {-9, 0, -5}},
                  4, xyz(18, 0, 0));
        catch_ledge(testbed);
        assert_near(testbed->feet.y, 0.7, 0.02);
        assert_stays_still(testbed, 0.3);
    }
}

SCENE_TEST(a_jump_from_a_sill_catches_the_one_above) {
    start_on_floor(testbed, 60);
    add_box(testbed, xyz(-2, 0, -5), xyz(2, 9, -1.15));
    add_box(testbed, xyz(-2, 2.6, -1.15), xyz(2, 2.7, -1));
    add_box(testbed, xyz(-2, 3.4, -1.15), xyz(2, 3.5, -1));
    catch_ledge(testbed);
    tap_jump(testbed);
    run_for(testbed, 1);
    assert_int_equal(testbed->walker.gait, TREAD_HANGING);
    assert_near(testbed->feet.y, 1.5, 3e-3);
}

SCENE_TEST(a_climb_onto_a_roof_rises_no_higher_than_it_must) {
    start_on_floor(testbed, 60);
    add_prism(testbed, (TreadVec3[]){{-9, 0, -1}, {-9, 2.7, -1}, {-9, 5, -5}, {-9, 0, -5}}, 4,
              xyz(18, 0, 0));
    catch_ledge(testbed);
    tap_jump(testbed);
    run_for(testbed, 1.5);
    assert_that(testbed->grounded && testbed->feet.y > 2.7);
    assert_near(testbed->highest, testbed->feet.y, 0.02);
}
