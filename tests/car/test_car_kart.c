/* Tests the kart's hop, drift, boost and pivot, the suspension, and a mesh's materials. */
#include "support/scene/car_fixture.h"

static const TreadVec3 ORIGIN = {0, 0, 0};

static CarFixture kart_at_speed(Testbed *testbed) {
    add_large_floor(testbed);
    CarFixture kart = spawn_car(testbed, "kart", ORIGIN, 0);
    kart.command.throttle = 1;
    drive_for(&kart, 6);
    return kart;
}

SLOW_SCENE_TEST(the_handbrake_hops_into_a_drift_that_holds_through_countersteer_and_then_boosts) {
    EACH_CAR_RATE(hz)
        EACH(double, side, 1, -1) {
            testbed_reset(testbed, "%g Hz, side %g", *hz, *side);
            testbed->hz = *hz;
            CarFixture kart = kart_at_speed(testbed);
            const double top_speed = kart.speed;
            kart.command.steer = *side;
            kart.command.handbrake.held = true;
            car_tick(&kart);
            assert_that(kart.events == TREAD_EVENT_JUMP && !kart.grounded);
            drive_for(&kart, 0.8);
            assert_near(kart.highest, 0.24, 0.005);
            assert_that(kart.landings == 1 && kart.state.drift_side == *side);
            kart.events = 0;
            EACH(double, steer, 1, 0, -1, 1, -1) {
                kart.command.steer = *steer * *side;
                drive_for(&kart, 0.3);
                const double yaw = kart.yaw;
                drive_for(&kart, 0.2);
                assert_between(-*side * kart.slide, 15, 45);
                assert_between(-*side * remainder(kart.yaw - yaw, 360), 0.5, 30);
                assert_between(tread_length(kart.velocity), 0.8 * top_speed, 1.01 * top_speed);
            }
            assert_that(kart.events == 0 && kart.state.boost_charge == 1);
            kart.command = (TreadCarCommand){.throttle = 1};
            drive_for(&kart, 0.3);
            assert_that(kart.events == TREAD_EVENT_BOOST && kart.state.drift_side == 0);
            assert_between(kart.speed, top_speed + 3, top_speed + 8);
            drive_for(&kart, 6);
            assert_near(kart.slide, 0, 1e-9);
            assert_near(kart.speed, top_speed, 0.3);
        }
}

SCENE_TEST(a_tap_of_the_handbrake_hops_once_and_gains_nothing) {
    EACH(double, steer, 0, 1) {
        testbed_reset(testbed, "steer %g", *steer);
        CarFixture kart = kart_at_speed(testbed);
        const double top_speed = kart.speed;
        kart.command = (TreadCarCommand){1, 0, *steer, {true, 1}};
        drive_for(&kart, 0.4);
        kart.command.handbrake.held = false;
        drive_for(&kart, 0.2);
        assert_that(kart.events == (TREAD_EVENT_JUMP | TREAD_EVENT_LAND) && kart.landings == 1);
        assert_between(kart.speed, 0.8 * top_speed, top_speed);
    }
}

SCENE_TEST(the_handbrake_still_parks_a_kart) {
    testbed_reset(testbed, "kart");
    CarFixture kart = kart_at_speed(testbed);
    kart.command = (TreadCarCommand){.steer = 1, .handbrake.held = true};
    drive_for(&kart, 5);
    const TreadCar parked = kart.state;
    drive_for(&kart, 0.5);
    assert_that(same_bits(kart.state.motion.current.position, parked.position));
    assert_that(kart.state.yaw == parked.yaw && !(kart.events & TREAD_EVENT_BOOST));
}

SLOW_SCENE_TEST(after_a_head_on_hit_throttle_and_full_lock_regain_5_metres_a_second) {
    EACH_CAR_RATE(hz)
        EACH(double, yaw, 0, 8, -14)
            EACH(double, steer, 1, -1) {
                testbed_reset(testbed, "%g Hz, yaw %g, steer %g", *hz, *yaw, *steer);
                testbed->hz = *hz;
                add_large_floor(testbed);
                add_box(testbed, xyz(-90, 0, -31), xyz(90, 3, -30));
                CarFixture kart = spawn_car(testbed, "kart", ORIGIN, *yaw);
                kart.command.throttle = 1;
                drive_for(&kart, 3);
                assert_that(kart.hits > 0 && fabs(kart.speed) < 1.5);
                kart.command.steer = *steer;
                drive_for(&kart, 2);
                assert_between(kart.speed, 5, 30);
            }
}

/* The greatest change in one tick of a body's pitch and roll in degrees, and of its rate of rise in
 * m/s. */
typedef struct Jolts {
    double tilt, rise_rate;
    double lowest; /* The lowest height of the body, in m. */
} Jolts;

static void assert_wheels_on_floor(const CarFixture *car) {
    TreadClock clock = tread_clock(car->testbed->hz);
    TreadCarView view;
    clock.blend = 1;
    assert_ok(tread_car_view(&car->state, &car->tuning, &clock, car->testbed->query, &view));
    assert_vec_near(view.pose.position, car->state.motion.current.position, 1e-9);
    for (const TreadWheel *wheel = view.wheels; wheel < view.wheels + 4; wheel++) {
        assert_near(point_from_world(car->testbed, wheel->pose.position).y,
                    car->tuning.wheel_radius, 0.002);
        assert_that(wheel->is_grounded);
    }
}

static Jolts measure_jolts(CarFixture *car, double seconds) {
    Jolts jolts = {0, 0, HUGE_VAL};
    double last_rate = 0;
    for (int i = 0; i < seconds * car->testbed->hz; i++) {
        const CarFixture before = *car;
        car_tick(car);
        const TreadVec3 tilt = tread_sub(tread_rotate(car->rotation, xyz(0, 1, 0)),
                                         tread_rotate(before.rotation, xyz(0, 1, 0)));
        const double rate = (car->displacement.y + car->sag.y - before.sag.y) * car->testbed->hz;
        jolts.tilt = fmax(jolts.tilt, tread_length(tilt) / TREAD_DEGREES);
        jolts.rise_rate = fmax(jolts.rise_rate, fabs(rate - last_rate));
        jolts.lowest = fmin(jolts.lowest, car->position.y + car->sag.y);
        last_rate = rate;
    }
    return jolts;
}

static void assert_settled(const CarFixture *car) {
    assert_that(same_bits(car->state.motion.current.position, car->state.position));
    assert_near(tread_rotate(car->rotation, xyz(0, 1, 0)).y, 1, 1e-9);
}

SLOW_SCENE_TEST(the_suspension_smooths_a_strip_and_leaves_the_path_alone) {
    EACH(double, hz, 30, 60, 240)
        EACH(double, speed, 10, 30)
            EACH(double, x, 0, 0.5) {
                Jolts jolts[2];
                TreadVec3 ends[2];
                for (int i = 0; i < 2; i++) {
                    testbed_reset(testbed, "%g Hz, %g m/s, from x = %g, springs %d", *hz, *speed,
                                  *x, i);
                    testbed->hz = *hz;
                    add_large_floor(testbed);
                    add_box(testbed, xyz(*x > 0 ? *x : -9, 0, -31), xyz(9, 0.12, -30));
                    CarFixture car = spawn_car(testbed, "sedan", ORIGIN, 0);
                    car.tuning.suspension_travel = 0.2 * i;
                    coast_at(&car, *speed);
                    jolts[i] = measure_jolts(&car, 8);
                    ends[i] = car.position;
                    assert_that(car.events == 0 && car.air_ticks == 0);
                    assert_settled(&car);
                }
                assert_between(jolts[1].tilt, 0.05, 0.4 * jolts[0].tilt);
                assert_between(jolts[1].rise_rate, 0, 0.4 * jolts[0].rise_rate);
                assert_vec_near(ends[1], ends[0], 0.01);
            }
}

SLOW_SCENE_TEST(on_landing_the_body_squats_and_settles) {
    EACH(double, hz, 60, 240)
        EACH(double, height, 0.3, 0.5, 0.8) {
            Jolts jolts[2];
            for (int i = 0; i < 2; i++) {
                testbed_reset(testbed, "%g Hz, from %g m, springs %d", *hz, *height, i);
                testbed->hz = *hz;
                add_large_floor(testbed);
                CarFixture car = spawn_car(testbed, "sedan", xyz(0, *height, 0), 0);
                car.tuning.suspension_travel = 0.2 * i;
                jolts[i] = measure_jolts(&car, 0.4);
                assert_wheels_on_floor(&car);
                drive_for(&car, 3);
                assert_settled(&car);
                assert_int_equal(car.landings, 1);
            }
            assert_between(jolts[1].rise_rate, 0, 0.4 * jolts[0].rise_rate);
            assert_between(jolts[1].lowest, -0.2, -0.12);
        }
}

SCENE_TEST(the_body_leans_out_of_a_turn_squats_and_dives_while_the_wheels_keep_to_the_ground) {
    EACH_CAR_RATE(hz) {
        testbed_reset(testbed, "%g Hz", *hz);
        testbed->hz = *hz;
        add_large_floor(testbed);
        CarFixture car = spawn_car(testbed, "sedan", ORIGIN, 0);
        car.tuning.suspension_travel = 0.2;
        car.command.throttle = 1;
        drive_for(&car, 2);
        assert_between(car.pitch, 0.5, 3);
        car.command.steer = 1;
        drive_for(&car, 1.5);
        assert_between(-asin(tread_rotate(car.rotation, xyz(1, 0, 0)).y) / TREAD_DEGREES, -6, -3);
        assert_wheels_on_floor(&car);
        const TreadBody body = tread_car_body(&car.state, &car.tuning);
        assert_vec_near(vector_from_world(testbed, tread_rotate(body.pose.rotation, xyz(0, 1, 0))),
                        xyz(0, 1, 0), 1e-4);
        car.command = (TreadCarCommand){.brake = 1};
        drive_for(&car, 1);
        assert_between(car.pitch, -4, -1);
        assert_wheels_on_floor(&car);
        car.command = (TreadCarCommand){.handbrake.held = true};
        drive_for(&car, 5);
        assert_settled(&car);
    }
}

TEST(each_triangle_of_one_mesh_gives_the_car_its_own_grip_drag_and_surface) {
    static const TreadMaterial TABLE[] = {{10, 1, 0}, {11, 0.7, 0.5}, {12, 0.1, 0}};
    static const uint8_t INDICES[] = {0, 1, 2};
    static const float CORNERS[] = {-20, 0,  9, 20,   0,  9, 0, 0,   -200, 20, 0,  9, 60,  0,
                                    9,   40, 0, -200, 60, 0, 9, 100, 0,    9,  80, 0, -200};
    TreadMesh *mesh;
    TreadWorld *world;
    TreadQuery *query;
    const TreadBody body = tread_default_body();
    assert_ok(
        tread_mesh_create_with_materials(&(TreadTriangles){.vertices = CORNERS, .vertex_count = 9},
                                         (TreadMaterials){TABLE, 3, INDICES}, NULL, &mesh));
    assert_ok(tread_world_create(NULL, &world));
    assert_ok(tread_world_add_mesh(world, &body, mesh, xyz(1, 1, 1), NULL));
    assert_ok(tread_query_create(tread_world_scene(world), NULL, &query));
    const TreadCarTuning tuning = tread_car_default_tuning();
    const double speeds[] = {5.55, 3.16, 0.59};
    for (int i = 0; i < 3; i++) {
        TreadCar car;
        assert_ok(tread_car_spawn(&car, &tuning, tread_spawn_at(xyz(40 * i, 0, 0)), query));
        for (int tick = 0; tick < 60; tick++) {
            assert_ok(
                tread_car_step(&car, &tuning, &(TreadCarCommand){.throttle = 1}, query, 1.0 / 60));
        }
        assert_int_equal(car.ground.surface, TABLE[i].surface);
        assert_near(car.grip, TABLE[i].grip, 1e-6);
        assert_near(car.drag, TABLE[i].drag, 1e-6);
        assert_near(car.speed, speeds[i], 0.03 * speeds[i]);
    }
    tread_query_destroy(query);
    tread_world_destroy(world);
    tread_mesh_destroy(mesh);
}
