/* Every controller meets a moving sensor along their relative path. */
#include "support/scene/any_controller.h"
#include "support/scene/sandbox.h"

enum { OWN_ID = 1, FLOOR_ID, SENSOR_ID };

#define EACH_HZ(hz) EACH(double, hz, 30, 60, 144)
#define PASSED_THROUGH (TREAD_EVENT_ENTER | TREAD_EVENT_LEAVE)

static double half_width(ControllerType type) {
    const double halves[] = {tread_walker_default_tuning().radius,
                             tread_hover_default_tuning().radius, tread_xr_default_tuning().radius,
                             tread_car_default_tuning().width / 2};
    return halves[type];
}

static double half_length(ControllerType type) {
    return type == A_CAR ? tread_car_default_tuning().length / 2 : half_width(type);
}

/* The platform is a floor that slides along X and turns about its centre. */
typedef struct Platform {
    double speed, turn_rate; /* In m/s and rad/s. */
    TreadVec3 seat;          /* Where the controller stands on the platform. */
} Platform;

static AnyController open_on(ControllerType type, double hz, const Platform *platform) {
    AnyController any = any_open(type);
    any.dt = 1 / hz;
    any_add_box(&any, FLOOR_ID, TREAD_KIND_SOLID, xyz(0, -0.5, 0), xyz(100, 1, 100));
    assert_ok(any_spawn(&any, OWN_ID, platform->seat));
    any_run(&any, 1);
    return any;
}

static TreadPose pose_on(const Platform *platform, double time, TreadVec3 point) {
    const TreadQuat turn = rotation_about(xyz(0, 1, 0), platform->turn_rate * time / TREAD_DEGREES);
    return (TreadPose){tread_add(xyz(platform->speed * time, 0, 0), tread_rotate(turn, point)),
                       turn};
}

/* Returns the events of a ride beside a sensor that is at an offset from the seat. */
static uint32_t ride_beside(AnyController *any, const Platform *platform, TreadVec3 offset) {
    const TreadVec3 centre = tread_add(platform->seat, offset);
    uint32_t events = 0;
    any_add_box(any, SENSOR_ID, TREAD_KIND_SENSOR, centre, xyz(0.2, 3, 0.2));
    for (int tick = 1; tick <= 30; tick++) {
        const double time = tick * any->dt;
        assert_ok(tread_world_begin_tick(any->world));
        assert_ok(tread_world_move(any->world, FLOOR_ID, pose_on(platform, time, xyz(0, -0.5, 0))));
        assert_ok(tread_world_move(any->world, SENSOR_ID, pose_on(platform, time, centre)));
        /* A hover character's grip could not hold it on such a platform, so its body is steered. */
        TreadRigid *rigid = &any->state.hover_body.rigid;
        const TreadVec3 seat = pose_on(platform, time, platform->seat).position;
        rigid->velocity =
            xyz((seat.x - rigid->centre.x) / any->dt, 0, (seat.z - rigid->centre.z) / any->dt);
        any->state.hover.forces.count = 0;
        events |= any_run(any, 1);
        assert_vec_near(any->feet, seat, 0.005);
    }
    return events;
}

TEST(a_sensor_that_rides_a_centimetre_from_a_rider_at_40_m_s_never_fires) {
    EACH_CONTROLLER(type)
        EACH_HZ(hz)
            EACH(Platform, platform, {40, 0, {0, 0, 0}}, {0, 4, {0, 0, 10}}, {0, -4, {10, 0, 0}})
                EACH(TreadVec3, side, {1, 0, 0}, {-1, 0, 0}, {0, 0, 1}, {0, 0, -1})
                    EACH(double, gap, 0.01, -0.03) {
                        describe_case("controller %d, %g Hz, %g rad/s, side %g %g", *type, *hz,
                                      platform->turn_rate, side->x, side->z);
                        AnyController any = open_on(*type, *hz, platform);
                        const double distance =
                            (side->x != 0 ? half_width(*type) : half_length(*type)) + 0.1 + *gap;
                        const uint32_t events =
                            ride_beside(&any, platform, tread_scale(*side, distance));
                        assert_int_equal(events & PASSED_THROUGH, *gap > 0 ? 0 : TREAD_EVENT_ENTER);
                        any_close(&any);
                    }
}

/* A sensor's pose at time 0, when it is nearest to the controller, and its motion. */
typedef struct Flight {
    TreadVec3 size, centre, velocity;
    double turn_rate; /* About +Y, in rad/s. */
    bool hits;
} Flight;

static TreadPose flight_pose(const Flight *flight, double time) {
    return (TreadPose){tread_add(flight->centre, tread_scale(flight->velocity, time)),
                       rotation_about(xyz(0, 1, 0), flight->turn_rate * time / TREAD_DEGREES)};
}

/* The last two are blades whose hub is 4 m away. One reaches the controller at 120 m/s. */
#define EACH_FLIGHT(flight)                                                                        \
    EACH(Flight, flight, {{0.02, 0.1, 0.1}, {0, 0.15, -0.1}, {120, 0, 0}, 0, true},                \
         {{0.1, 0.1, 0.02}, {0, 0.15, 0}, {0, 0, 120}, 0, true},                                   \
         {{0.05, 0.05, 0.05}, {0, 0, 0}, {0, -120, 0}, 0, true},                                   \
         {{0.1, 0.1, 0.1}, {0, 0.15, 0}, {85, 0, 85}, 40, true},                                   \
         {{0.1, 0.1, 0.1}, {1.5, 0.15, 0}, {0, 0, 120}, 40, false},                                \
         {{8, 1, 0.02}, {4, 0.5, 0}, {0, 0, 0}, 30, true},                                         \
         {{7, 1, 0.02}, {4, 0.5, 0}, {0, 0, 0}, 30, false})

TEST(a_sensor_that_sweeps_through_at_120_m_s_always_fires_and_a_near_miss_never) {
    EACH_CONTROLLER(type)
        EACH_HZ(hz)
            EACH_FLIGHT(flight)
                EACH(double, phase, 0.1, 0.3, 0.5, 0.8) {
                    describe_case("controller %d, %g Hz, flight %d, phase %g", *type, *hz,
                                  (int)(flight - flight_list), *phase);
                    AnyController any = open_on(*type, *hz, &(Platform){0});
                    TreadBody sensor = tread_default_body();
                    const TreadConvex box = tread_box(flight->size);
                    sensor.id = SENSOR_ID;
                    sensor.kind = TREAD_KIND_SENSOR;
                    sensor.pose = flight_pose(flight, -1.0 / 30 - *phase / *hz);
                    assert_ok(tread_world_add_convex(any.world, &sensor, &box, NULL));
                    int entries = 0;
                    uint32_t events = 0;
                    for (int tick = 1; tick <= *hz / 15 + 1; tick++) {
                        assert_ok(tread_world_begin_tick(any.world));
                        assert_ok(tread_world_move(
                            any.world, SENSOR_ID,
                            flight_pose(flight, (tick - *phase) / *hz - 1.0 / 30)));
                        events |= any_run(&any, 1);
                        entries += (any.events & TREAD_EVENT_ENTER) != 0;
                    }
                    assert_int_equal(entries, flight->hits);
                    assert_int_equal(events & PASSED_THROUGH, flight->hits ? PASSED_THROUGH : 0);
                    any_close(&any);
                }
}

static void make_sensor(void *id, TreadBody *body) {
    body->kind = body->id == *(const TreadBodyId *)id ? TREAD_KIND_SENSOR : body->kind;
}

ENGINE_TEST(a_blade_in_an_engine_fires_although_it_ends_the_tick_far_off) {
    const Flight blade = {{8, 1, 0.02}, {4, 0.6, 0}, {0, 0, 0}, 90, true};
    TreadBodyId id = sandbox_add_box(sandbox, flight_pose(&blade, -0.5 / 60), blade.size, -1);
    tread_engine_describe(physics_engine(sandbox->physics), make_sensor, &id);
    const Actor *actor = sandbox_spawn_new(sandbox, false, xyz(0, 0, 0));
    sandbox_tick(sandbox);
    uint32_t events = actor->walker.events;
    assert_int_equal(events & PASSED_THROUGH, 0);
    physics_drive(sandbox->physics, id, flight_pose(&blade, 0.5 / 60), 1.0 / 60);
    for (int tick = 0; tick < 2; tick++) {
        sandbox_tick(sandbox);
        events |= actor->walker.events;
    }
    assert_int_equal(events & PASSED_THROUGH, PASSED_THROUGH);
    tread_engine_describe(physics_engine(sandbox->physics), NULL, NULL);
}
