/* Bodies that are removed while a controller's state still names them. */
#include "support/test.h"

#define DT (1.0 / 60)
#define FLOOR 1U
#define DOOMED 2U

/* The deck's top is 2 m above the floor, and it goes along +X. */
#define DECK_SPEED 3.0

typedef struct Sandbox {
    TreadWorld *world;
    TreadQuery *query;
} Sandbox;

static void add(const Sandbox *yard, TreadBodyId id, TreadKind kind, TreadVec3 centre,
                TreadVec3 size) {
    const TreadConvex box = tread_box(size);
    TreadBody body = tread_default_body();
    body.id = id;
    body.kind = kind;
    body.pose.position = centre;
    body.rigid = (TreadRigid){.centre = centre, .inverse_mass = 0.2};
    assert_ok(tread_world_add_convex(yard->world, &body, &box, NULL));
}

static Sandbox open_yard(TreadKind kind, TreadVec3 centre, TreadVec3 size) {
    Sandbox yard;
    assert_ok(tread_world_create(NULL, &yard.world));
    assert_ok(tread_query_create(tread_world_scene(yard.world), NULL, &yard.query));
    add(&yard, FLOOR, TREAD_KIND_SOLID, xyz(0, -1, 0), xyz(200, 2, 200));
    add(&yard, DOOMED, kind, centre, size);
    return yard;
}

static void close_sandbox(const Sandbox *yard) {
    tread_query_destroy(yard->query);
    tread_world_destroy(yard->world);
}

/* One of each controller that rides by itself. */
typedef struct Riders {
    TreadWalker walker;
    TreadXr rig;
    TreadCar car;
} Riders;

static const TreadXrPose HEAD = {{{0, 1.7, 0}, {0, 0, 0, 1}}, TREAD_XR_TRACKED};

static Riders board(const Sandbox *yard) {
    const TreadWalkerTuning walker = tread_walker_default_tuning();
    const TreadXrTuning rig = tread_xr_default_tuning();
    const TreadCarTuning car = tread_car_default_tuning();
    const TreadSpawn spawn = tread_spawn_at(xyz(0, 2, 0));
    Riders riders;
    assert_ok(tread_walker_spawn(&riders.walker, &walker, spawn, yard->query));
    assert_ok(tread_xr_spawn(&riders.rig, &rig, spawn, HEAD, yard->query));
    assert_ok(tread_car_spawn(&riders.car, &car, spawn, yard->query));
    return riders;
}

static void step(Riders *riders, const Sandbox *yard) {
    const TreadWalkerTuning walker = tread_walker_default_tuning();
    const TreadXrTuning rig = tread_xr_default_tuning();
    const TreadCarTuning car = tread_car_default_tuning();
    const TreadXrCommand still = {{HEAD, HEAD, HEAD}, .has_focus = true};
    assert_ok(
        tread_walker_step(&riders->walker, &walker, &(TreadWalkerCommand){0}, yard->query, DT));
    assert_ok(tread_xr_step(&riders->rig, &rig, &still, yard->query, DT));
    assert_ok(tread_car_step(&riders->car, &car, &(TreadCarCommand){0}, yard->query, DT));
}

static void check_no_jump(const Riders *riders) {
    EACH(TreadMotion, motion, riders->walker.motion, riders->rig.motion, riders->car.motion) {
        const TreadVec3 moved = tread_sub(motion->current.position, motion->previous.position);
        assert_between(moved.x, -1e-6, DECK_SPEED * DT + 1e-6);
        assert_between(moved.y, -0.2, 0.002);
    }
}

TEST(riders_fall_when_their_deck_goes_even_if_its_id_is_used_again) {
    EACH(int, is_reused, 0, 1) {
        describe_case("reused: %d", *is_reused);
        const Sandbox yard = open_yard(TREAD_KIND_SOLID, xyz(0, 1.9, 0), xyz(4, 0.2, 4));
        Riders riders = board(&yard);
        for (int tick = 1; tick <= 150; tick++) {
            const double along = DECK_SPEED * DT * tick;
            assert_ok(tread_world_begin_tick(yard.world));
            if (tick <= 30 || *is_reused) {
                assert_ok(tread_world_move(yard.world, DOOMED,
                                           pose_at(xyz(tick <= 30 ? along : -50 - along, 1.9, 0))));
            }
            if (tick == 30) { /* in the very tick that it moved */
                assert_int_equal(riders.car.ground.body, DOOMED);
                assert_ok(tread_world_remove(yard.world, DOOMED));
            }
            if (tick == 30 && *is_reused) {
                add(&yard, DOOMED, TREAD_KIND_SOLID, xyz(-50, 1.9, 0), xyz(4, 0.2, 4));
            }
            step(&riders, &yard);
            check_no_jump(&riders);
        }
        assert_that(riders.walker.mover.ground.body == FLOOR &&
                    riders.rig.mover.ground.body == FLOOR && riders.car.ground.body == FLOOR);
        close_sandbox(&yard);
    }
}

static TreadWalker walk(const Sandbox *yard, TreadWalker walker, TreadWalkerCommand command,
                        int ticks) {
    const TreadWalkerTuning tuning = tread_walker_default_tuning();
    for (int tick = 0; tick < ticks; tick++) {
        assert_ok(tread_walker_step(&walker, &tuning, &command, yard->query, DT));
    }
    return walker;
}

static TreadWalker at_origin(const Sandbox *yard) {
    const TreadWalkerTuning tuning = tread_walker_default_tuning();
    TreadWalker walker;
    assert_ok(tread_walker_spawn(&walker, &tuning, tread_spawn_at(xyz(0, 0, 0)), yard->query));
    return walker;
}

TEST(a_climber_falls_when_its_ladder_goes) {
    const Sandbox yard = open_yard(TREAD_KIND_LADDER, xyz(0, 5, -1), xyz(1, 10, 0.1));
    TreadWalker walker = walk(&yard, at_origin(&yard), (TreadWalkerCommand){.forward = 1}, 90);
    assert_that(walker.gait == TREAD_CLIMBING && walker.mover.position.y > 2);
    assert_ok(tread_world_remove(yard.world, DOOMED));
    walker = walk(&yard, walker, (TreadWalkerCommand){0}, 90);
    assert_that(walker.gait == TREAD_WALKING && walker.mover.ground.body == FLOOR);
    close_sandbox(&yard);
}

TEST(a_bearer_reports_a_drop_when_its_load_goes) {
    const Sandbox yard = open_yard(TREAD_KIND_LOOSE, xyz(0, 1.4, -1.2), xyz(0.5, 0.5, 0.5));
    const TreadWalkerCommand hold = {.grab.held = true};
    TreadWalker walker = walk(&yard, at_origin(&yard), hold, 3);
    assert_int_equal(walker.load, DOOMED);
    assert_ok(tread_world_remove(yard.world, DOOMED));
    walker = walk(&yard, walker, hold, 1);
    assert_that(walker.load == TREAD_NO_BODY && (walker.events & TREAD_EVENT_DROP));
    assert_that(tread_length(walker.forces.items[0].force) == 0);
    assert_int_equal(walk(&yard, walker, hold, 1).forces.count, 0);
    close_sandbox(&yard);
}

TEST(a_crush_ends_when_the_crusher_goes) {
    const Sandbox yard = open_yard(TREAD_KIND_SOLID, xyz(0, 2.9, 0), xyz(9, 2, 9));
    TreadWalker walker = at_origin(&yard);
    assert_ok(tread_world_move(yard.world, DOOMED, pose_at(xyz(0, 2, 0))));
    walker = walk(&yard, walker, (TreadWalkerCommand){0}, 1);
    assert_that(walker.mover.is_crushed);
    assert_ok(tread_world_remove(yard.world, DOOMED));
    walker = walk(&yard, walker, (TreadWalkerCommand){.forward = 1}, 30);
    assert_that(!walker.mover.is_crushed && walker.mover.position.z < -1);
    close_sandbox(&yard);
}

TEST(a_stale_id_is_refused_by_every_call_that_takes_one) {
    const Sandbox yard = open_yard(TREAD_KIND_SOLID, xyz(0, 5, 0), xyz(1, 1, 1));
    TreadBody body;
    assert_ok(tread_world_get(yard.world, DOOMED, &body));
    assert_ok(tread_world_remove(yard.world, DOOMED));
    assert_fails(tread_world_set(yard.world, &body), TREAD_BAD_BODY_ID, "id");
    assert_fails(tread_world_move(yard.world, DOOMED, body.pose), TREAD_BAD_BODY_ID, "id");
    assert_fails(tread_world_get(yard.world, DOOMED, &body), TREAD_BAD_BODY_ID, "id");
    assert_fails(tread_world_remove(yard.world, DOOMED), TREAD_BAD_BODY_ID, "id");
    close_sandbox(&yard);
}
