/* Tests the car among the dynamic bodies of each physics engine, and its proxy there. */
#include "support/scene/car_fixture.h"
#include "support/scene/sandbox.h"

static const TreadVec3 ORIGIN = {0, 0, 0};

typedef struct EngineCar {
    Sandbox *sandbox;
    TreadCarTuning tuning;
    TreadCarCommand command;
    TreadCar car;
    double slowest;
} EngineCar;

static EngineCar spawn_sedan(Sandbox *sandbox, double speed) {
    EngineCar sedan = {sandbox, preset_car("sedan"), .slowest = speed};
    sedan.tuning.rolling_drag = sedan.tuning.air_drag = 0;
    sandbox_tick(sandbox);
    assert_ok(tread_car_spawn(&sedan.car, &sedan.tuning, tread_spawn_at(ORIGIN), sandbox->query));
    assert_ok(tread_car_push(&sedan.car, xyz(0, 0, -speed)));
    return sedan;
}

static void run_sedan(EngineCar *sedan, double seconds) {
    Sandbox *sandbox = sedan->sandbox;
    for (long left = lround(seconds * sandbox->hz); left > 0; left--) {
        sandbox_tick(sandbox);
        assert_ok(tread_car_step(&sedan->car, &sedan->tuning, &sedan->command, sandbox->query,
                                 1 / sandbox->hz));
        assert_ok(tread_engine_apply(physics_engine(sandbox->physics), &sedan->car.forces));
        sedan->slowest = fmin(sedan->slowest, sedan->car.speed);
        assert_that(!sedan->car.is_crushed);
    }
}

ENGINE_TEST(a_light_crate_is_knocked_away_and_takes_little_speed) {
    sandbox_reset(sandbox, "20 kg");
    const TreadBodyId crate = sandbox_add_crate(sandbox, xyz(0, 0, -6), 0.8, 20);
    EngineCar sedan = spawn_sedan(sandbox, 15);
    run_sedan(&sedan, 1);
    assert_between(sedan.slowest, 14, 14.9);
    assert_between(sandbox_read(sandbox, crate).pose.position.z, -22, sedan.car.position.z - 2.4);
    assert_between(sedan.car.position.z, -15, -13);
}

ENGINE_TEST(the_car_pushes_a_crate_that_its_engine_can_and_not_one_that_it_cannot) {
    EACH(double, mass, 500, 20000) {
        sandbox_reset(sandbox, "%g kg", *mass);
        const TreadBodyId crate = sandbox_add_crate(sandbox, xyz(0, 0, -3.11), 2, *mass);
        EngineCar sedan = spawn_sedan(sandbox, 0);
        sedan.command.throttle = 1;
        run_sedan(&sedan, 2);
        const double pushed_distance = -3.11 - sandbox_read(sandbox, crate).pose.position.z;
        assert_between(pushed_distance, *mass < 1000 ? 9 : -0.01, *mass < 1000 ? 13 : 0.01);
        assert_between(sedan.car.position.z + pushed_distance, -0.02, 0.4);
    }
}

ENGINE_TEST(a_crate_against_a_wall_stops_it) {
    sandbox_reset(sandbox, "20 kg");
    sandbox_add_box(sandbox, pose_at(xyz(0, 1, -8)), xyz(20, 2, 2), 0);
    const TreadBodyId crate = sandbox_add_crate(sandbox, xyz(0, 0, -6.59), 0.8, 20);
    EngineCar sedan = spawn_sedan(sandbox, 10);
    run_sedan(&sedan, 1);
    assert_near(sedan.car.speed, 0, 1);
    assert_that(sandbox_read(sandbox, crate).pose.position.z > -7);
}

ENGINE_TEST(a_crate_that_falls_on_it_rests_on_the_roof) {
    sandbox_reset(sandbox, "20 kg");
    const TreadBodyId crate = sandbox_add_crate(sandbox, xyz(0, 3, 0), 0.6, 20);
    EngineCar sedan = spawn_sedan(sandbox, 0);
    run_sedan(&sedan, 2);
    assert_near(sandbox_read(sandbox, crate).pose.position.y, 1.7, 0.03);
    assert_vec_near(sedan.car.position, ORIGIN, 1e-3);
}

static TreadStatus publish_sedan(const EngineCar *sedan) {
    const TreadBody body = tread_car_body(&sedan->car, &sedan->tuning);
    const TreadConvex shape = tread_car_shape(&sedan->tuning);
    return tread_engine_publish_car(physics_engine(sedan->sandbox->physics), &body, &shape);
}

/* The car never steps here, so only its proxy can hold a crate up. */
ENGINE_TEST(the_engines_bodies_meet_a_published_car_until_it_is_unpublished) {
    sandbox_reset(sandbox, "a crate over a corner of the roof");
    TreadEngine *engine = physics_engine(sandbox->physics);
    const TreadBodyId crate = sandbox_add_crate(sandbox, xyz(0.6, 3, 1.8), 0.4, 20);
    EngineCar sedan = spawn_sedan(sandbox, 0);
    assert_fails(publish_sedan(&sedan), TREAD_BAD_VALUE, "with an id");
    sedan.car.id = 5;
    EACH(double, height, 1.4, 1) {
        sedan.tuning.height = *height;
        physics_put(sandbox->physics, crate, pose_at(xyz(0.6, 2, 1.8)), ORIGIN);
        for (int i = 0; i < 60; i++) {
            assert_ok(publish_sedan(&sedan));
            sandbox_tick(sandbox);
        }
        assert_near(sandbox_read(sandbox, crate).pose.position.y, *height + 0.18, 0.02);
    }
    assert_ok(tread_engine_unpublish(engine, 5));
    physics_put(sandbox->physics, crate, pose_at(xyz(0.6, 2, 1.8)), ORIGIN);
    for (int i = 0; i < 90; i++) {
        sandbox_tick(sandbox);
    }
    assert_near(sandbox_read(sandbox, crate).pose.position.y, 0.2, 0.02);
}

ENGINE_TEST(a_proxy_changes_nothing_for_its_own_car_and_adds_no_force_to_a_push) {
    EACH(double, mass, 20, 20000) {
        TreadVec3 ends[2];
        for (int has_proxy = 0; has_proxy < 2; has_proxy++) {
            sandbox_reset(sandbox, "%g kg, proxy %d", *mass, has_proxy);
            sandbox_add_crate(sandbox, xyz(0, 0, -6), 2, *mass);
            EngineCar sedan = spawn_sedan(sandbox, 0);
            sedan.car.id = sedan.car.filter.ignore = 5;
            sedan.command.throttle = 1;
            for (int i = 0; i < 90; i++) {
                assert_that(!has_proxy || publish_sedan(&sedan).code == TREAD_OK);
                run_sedan(&sedan, 1.0 / 60);
            }
            ends[has_proxy] = sedan.car.position;
        }
        assert_vec_near(ends[1], ends[0], 0.1);
    }
}
