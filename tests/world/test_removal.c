/* Tests bodies that are removed while a controller's state still names them. */
#include "support/test.h"

#define DT (1.0 / 60)
#define FLOOR 1U
#define REMOVED 2U

/* The platform moves along +X at this many m/s. Its top is 2 m above the floor. */
#define PLATFORM_SPEED 3.0

typedef struct Fixture {
    TreadWorld *world;
    TreadQuery *query;
} Fixture;

static void add_body(const Fixture *fixture, TreadBodyId id, TreadKind kind, TreadVec3 centre,
                     TreadVec3 size) {
    const TreadConvex box = tread_box(size);
    TreadBody body = tread_default_body();
    body.id = id;
    body.kind = kind;
    body.pose.position = centre;
    body.rigid = (TreadRigid){.centre = centre, .inverse_mass = 0.2};
    assert_ok(tread_world_add_convex(fixture->world, &body, &box, NULL));
}

static Fixture open_fixture(TreadKind kind, TreadVec3 centre, TreadVec3 size) {
    Fixture fixture;
    assert_ok(tread_world_create(NULL, &fixture.world));
    assert_ok(tread_query_create(tread_world_scene(fixture.world), NULL, &fixture.query));
    add_body(&fixture, FLOOR, TREAD_KIND_SOLID, xyz(0, -1, 0), xyz(200, 2, 200));
    add_body(&fixture, REMOVED, kind, centre, size);
    return fixture;
}

static void close_fixture(const Fixture *fixture) {
    tread_query_destroy(fixture->query);
    tread_world_destroy(fixture->world);
}

/* One of each controller that rides a moving platform without a physics engine. */
typedef struct Riders {
    TreadWalker walker;
    TreadXr rig;
    TreadCar car;
} Riders;

static const TreadXrPose HEAD = {{{0, 1.7, 0}, {0, 0, 0, 1}}, TREAD_XR_TRACKED};

static Riders spawn_riders(const Fixture *fixture) {
    const TreadWalkerTuning walker = tread_walker_default_tuning();
    const TreadXrTuning rig = tread_xr_default_tuning();
    const TreadCarTuning car = tread_car_default_tuning();
    const TreadSpawn spawn = tread_spawn_at(xyz(0, 2, 0));
    Riders riders;
    assert_ok(tread_walker_spawn(&riders.walker, &walker, spawn, fixture->query));
    assert_ok(tread_xr_spawn(&riders.rig, &rig, spawn, HEAD, fixture->query));
    assert_ok(tread_car_spawn(&riders.car, &car, spawn, fixture->query));
    return riders;
}

static void step(Riders *riders, const Fixture *fixture) {
    const TreadWalkerTuning walker = tread_walker_default_tuning();
    const TreadXrTuning rig = tread_xr_default_tuning();
    const TreadCarTuning car = tread_car_default_tuning();
    const TreadXrCommand still = {{HEAD, HEAD, HEAD}, .has_focus = true};
    assert_ok(
        tread_walker_step(&riders->walker, &walker, &(TreadWalkerCommand){0}, fixture->query, DT));
    assert_ok(tread_xr_step(&riders->rig, &rig, &still, fixture->query, DT));
    assert_ok(tread_car_step(&riders->car, &car, &(TreadCarCommand){0}, fixture->query, DT));
}

static void check_no_jump(const Riders *riders) {
    EACH(TreadMotion, motion, riders->walker.motion, riders->rig.motion, riders->car.motion) {
        const TreadVec3 displacement =
            tread_sub(motion->current.position, motion->previous.position);
        assert_between(displacement.x, -1e-6, PLATFORM_SPEED * DT + 1e-6);
        assert_between(displacement.y, -0.2, 0.002);
    }
}

TEST(riders_fall_when_their_platform_goes_even_if_its_id_is_used_again) {
    EACH(int, is_reused, 0, 1) {
        describe_case("reused: %d", *is_reused);
        const Fixture fixture = open_fixture(TREAD_KIND_SOLID, xyz(0, 1.9, 0), xyz(4, 0.2, 4));
        Riders riders = spawn_riders(&fixture);
        for (int tick = 1; tick <= 150; tick++) {
            const double along = PLATFORM_SPEED * DT * tick;
            assert_ok(tread_world_begin_tick(fixture.world));
            if (tick <= 30 || *is_reused) {
                assert_ok(tread_world_move(fixture.world, REMOVED,
                                           pose_at(xyz(tick <= 30 ? along : -50 - along, 1.9, 0))));
            }
            /* The platform is removed in a tick in which it has moved. */
            if (tick == 30) {
                assert_int_equal(riders.car.ground.body, REMOVED);
                assert_ok(tread_world_remove(fixture.world, REMOVED));
            }
            if (tick == 30 && *is_reused) {
                add_body(&fixture, REMOVED, TREAD_KIND_SOLID, xyz(-50, 1.9, 0), xyz(4, 0.2, 4));
            }
            step(&riders, &fixture);
            check_no_jump(&riders);
        }
        assert_that(riders.walker.mover.ground.body == FLOOR &&
                    riders.rig.mover.ground.body == FLOOR && riders.car.ground.body == FLOOR);
        close_fixture(&fixture);
    }
}

static TreadWalker walk(const Fixture *fixture, TreadWalker walker, TreadWalkerCommand command,
                        int ticks) {
    const TreadWalkerTuning tuning = tread_walker_default_tuning();
    for (int tick = 0; tick < ticks; tick++) {
        assert_ok(tread_walker_step(&walker, &tuning, &command, fixture->query, DT));
    }
    return walker;
}

static TreadWalker at_origin(const Fixture *fixture) {
    const TreadWalkerTuning tuning = tread_walker_default_tuning();
    TreadWalker walker;
    assert_ok(tread_walker_spawn(&walker, &tuning, tread_spawn_at(xyz(0, 0, 0)), fixture->query));
    return walker;
}

TEST(a_climber_falls_when_its_ladder_goes) {
    const Fixture fixture = open_fixture(TREAD_KIND_LADDER, xyz(0, 5, -1), xyz(1, 10, 0.1));
    TreadWalker walker =
        walk(&fixture, at_origin(&fixture), (TreadWalkerCommand){.forward = 1}, 90);
    assert_that(walker.gait == TREAD_CLIMBING && walker.mover.position.y > 2);
    assert_ok(tread_world_remove(fixture.world, REMOVED));
    walker = walk(&fixture, walker, (TreadWalkerCommand){0}, 90);
    assert_that(walker.gait == TREAD_WALKING && walker.mover.ground.body == FLOOR);
    close_fixture(&fixture);
}

TEST(a_walker_reports_a_drop_when_its_load_goes) {
    const Fixture fixture = open_fixture(TREAD_KIND_LOOSE, xyz(0, 1.4, -1.2), xyz(0.5, 0.5, 0.5));
    const TreadWalkerCommand hold = {.grab.held = true};
    TreadWalker walker = walk(&fixture, at_origin(&fixture), hold, 3);
    assert_int_equal(walker.load, REMOVED);
    assert_ok(tread_world_remove(fixture.world, REMOVED));
    walker = walk(&fixture, walker, hold, 1);
    assert_that(walker.load == TREAD_NO_BODY && (walker.events & TREAD_EVENT_DROP));
    assert_that(tread_length(walker.forces.items[0].force) == 0);
    assert_int_equal(walk(&fixture, walker, hold, 1).forces.count, 0);
    close_fixture(&fixture);
}

TEST(a_crush_ends_when_the_crusher_goes) {
    const Fixture fixture = open_fixture(TREAD_KIND_SOLID, xyz(0, 2.9, 0), xyz(9, 2, 9));
    TreadWalker walker = at_origin(&fixture);
    assert_ok(tread_world_move(fixture.world, REMOVED, pose_at(xyz(0, 2, 0))));
    walker = walk(&fixture, walker, (TreadWalkerCommand){0}, 1);
    assert_that(walker.mover.is_crushed);
    assert_ok(tread_world_remove(fixture.world, REMOVED));
    walker = walk(&fixture, walker, (TreadWalkerCommand){.forward = 1}, 30);
    assert_that(!walker.mover.is_crushed && walker.mover.position.z < -1);
    close_fixture(&fixture);
}

TEST(a_stale_id_is_refused_by_every_call_that_takes_one) {
    const Fixture fixture = open_fixture(TREAD_KIND_SOLID, xyz(0, 5, 0), xyz(1, 1, 1));
    TreadBody body;
    assert_ok(tread_world_get(fixture.world, REMOVED, &body));
    assert_ok(tread_world_remove(fixture.world, REMOVED));
    assert_fails(tread_world_set(fixture.world, &body), TREAD_BAD_BODY_ID, "id");
    assert_fails(tread_world_move(fixture.world, REMOVED, body.pose), TREAD_BAD_BODY_ID, "id");
    assert_fails(tread_world_get(fixture.world, REMOVED, &body), TREAD_BAD_BODY_ID, "id");
    assert_fails(tread_world_remove(fixture.world, REMOVED), TREAD_BAD_BODY_ID, "id");
    close_fixture(&fixture);
}
