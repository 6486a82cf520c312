/* Tests a controller of one's own, built on the mover and the public pieces alone. */
#include "support/scene/sandbox.h"

static const TreadMoverTuning CAPSULE = {0.4, 1.8, 0.35, 45, false};

typedef struct Custom {
    TreadMover mover;
    TreadJumpTimer jump;
    TreadMotion motion;
    TreadReport report;
    int jumps;
} Custom;

static Custom place_custom(Sandbox *sandbox, TreadVec3 feet) {
    Custom custom = {.mover = tread_default_mover()};
    custom.mover.mass = 70;
    assert_ok(tread_engine_sync(physics_engine(sandbox->physics)));
    assert_ok(tread_mover_place(&custom.mover, &CAPSULE, feet, sandbox->query));
    assert_ok(tread_motion_place(&custom.motion, &custom.mover, &CAPSULE, 0));
    return custom;
}

static void run_custom(Sandbox *sandbox, Custom *custom, double speed, TreadButton button,
                       int ticks) {
    const double dt = 1 / sandbox->hz;
    TreadMover *mover = &custom->mover;
    for (; ticks > 0; ticks--) {
        TreadForces forces;
        sandbox_tick(sandbox);
        assert_ok(tread_mover_ride(mover, &CAPSULE, sandbox->query, dt));
        assert_ok(tread_jump_update(&custom->jump, (TreadJumpRules){0.12, 0.1, 0}, button,
                                    mover->ground.touching, dt));
        const double rise =
            (custom->jump.jumps ? 5 : mover->velocity.y) * (custom->jump.cuts ? 0.5 : 1);
        const TreadVec3 velocity = mover->velocity = xyz(0, rise - 9.8 * dt, -speed);
        custom->jumps += custom->jump.jumps;
        assert_ok(tread_mover_move_and_report(mover, &CAPSULE, tread_scale(velocity, dt),
                                              sandbox->query, dt, &custom->report));
        assert_ok(tread_mover_forces(mover, &CAPSULE, (TreadPush){velocity, 1500, 9.8},
                                     sandbox->query, dt, &forces));
        assert_ok(tread_engine_apply(physics_engine(sandbox->physics), &forces));
        assert_ok(tread_motion_record(&custom->motion, mover, &CAPSULE, 1));
    }
}

ENGINE_TEST(the_mover_alone_pushes_150_kg_and_not_2000) {
    EACH(double, mass, 150, 2000) {
        sandbox_reset(sandbox, "%g kg", *mass);
        const TreadBodyId crate = sandbox_add_crate(sandbox, xyz(0, 0, -2), 1, *mass);
        Custom custom = place_custom(sandbox, xyz(0, 0, 0));
        run_custom(sandbox, &custom, 2, (TreadButton){0}, 180);
        const double moved = -2 - sandbox_read(sandbox, crate).pose.position.z;
        assert_between(moved, *mass < 1000 ? 3 : -0.01, *mass < 1000 ? 5 : 0.01);
        assert_near(custom.motion.ground_distance, -custom.mover.position.z, 0.02);
    }
}

ENGINE_TEST(jump_timing_buffers_a_press_and_cuts_a_tap_once) {
    EACH(int, is_held, 1, 0) {
        sandbox_reset(sandbox, "held %d", *is_held);
        Custom custom = place_custom(sandbox, xyz(0, 0.5, 0));
        run_custom(sandbox, &custom, 0, (TreadButton){0}, 16);
        run_custom(sandbox, &custom, 0, (TreadButton){*is_held, 1}, 3);
        assert_int_equal(custom.jumps, 0);
        assert_near(custom.report.land_speed, 19 * 9.8 / 60, 1e-6);
        run_custom(sandbox, &custom, 0, (TreadButton){*is_held, 1}, 10);
        assert_int_equal(custom.jumps, 1);
        assert_near(custom.mover.velocity.y, (*is_held ? 5 : 2.5) - 9.8 / 6, 1e-6);
    }
}

ENGINE_TEST(a_motion_record_is_interpolated_but_not_across_a_place) {
    sandbox_reset(sandbox, "a record");
    Custom custom = place_custom(sandbox, xyz(0, 0, 0));
    TreadClock clock = tread_clock(60);
    clock.blend = 0.5;
    run_custom(sandbox, &custom, 6, (TreadButton){0}, 10);
    assert_near(tread_motion_position(&custom.motion, &clock).z, -0.95, 1e-6);
    assert_near(custom.motion.current.rotation.y, sin(0.5), 1e-12);
    assert_ok(tread_mover_place(&custom.mover, &CAPSULE, xyz(5, 0, 0), sandbox->query));
    assert_ok(tread_motion_place(&custom.motion, &custom.mover, &CAPSULE, 0));
    assert_near(tread_motion_position(&custom.motion, &clock).x, 5, 0);
    assert_int_equal(custom.motion.teleports, 2);
    assert_fails(tread_motion_record(&(TreadMotion){0}, &custom.mover, &CAPSULE, 0),
                 TREAD_BAD_VALUE, "tread_motion_place");
}

TEST(a_press_is_taken_once_even_from_a_tap_between_ticks) {
    TreadButton last = {0};
    TreadButton button = {0};
    tread_button_set(&button, true);
    tread_button_set(&button, false);
    assert_that(tread_button_take_press(&last, button));
    assert_that(!tread_button_take_press(&last, button));
}
