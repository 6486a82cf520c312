/* Tests what tread_engine_sync makes of removed bodies, repeated calls and teleports. */
#include "support/scene/sandbox.h"

static TreadEngine *engine_of(const Sandbox *sandbox) { return physics_engine(sandbox->physics); }

static Actor *board_platform(Sandbox *sandbox, bool is_hover, TreadVec3 velocity) {
    sandbox->platform_start = xyz(0, 1, 0);
    sandbox->platform_velocity = velocity;
    sandbox->platform = sandbox_add_box(sandbox, pose_at(xyz(0, 1, 0)), xyz(8, 1, 8), -1);
    return sandbox_spawn_new(sandbox, is_hover, xyz(0, 1.5, 0));
}

static void step_walker(Sandbox *sandbox, Actor *actor) {
    assert_ok(tread_walker_step(&actor->walker, &actor->walker_tuning, &actor->command,
                                sandbox->query, 1 / sandbox->hz));
    assert_ok(tread_engine_apply(engine_of(sandbox), &actor->walker.forces));
}

/* The platform starts and stops at random, so a stale move would show as well as a lost one. */
ENGINE_TEST(further_syncs_change_nothing_for_a_rider) {
    EACH(Stepping, stepping, {1, 0}, {2, 0}, {1, 30}) {
        sandbox_reset(sandbox, "%d calls, substeps at %g Hz", stepping->calls,
                      stepping->substep_hz);
        physics_set_stepping(sandbox->physics, *stepping);
        Random random = {(uint64_t)environment_number("TREAD_SEED", 1)};
        Actor *actor = board_platform(sandbox, false, xyz(0, 0, 0));
        double x = 0;
        for (int tick = 0; tick < 200; tick++) {
            const TreadBodyId spare = random_chance(&random, 0.3)
                                          ? sandbox_add_crate(sandbox, xyz(-20, 0, 0), 1, 10)
                                          : TREAD_NO_BODY;
            x += random_chance(&random, 0.6) ? 0.05 : 0;
            physics_drive(sandbox->physics, sandbox->platform, pose_at(xyz(x, 1, 0)), 1.0 / 60);
            assert_ok(physics_step(sandbox->physics, 1.0 / 60));
            if (spare != TREAD_NO_BODY) {
                physics_remove(sandbox->physics, spare);
                assert_ok(tread_engine_sync(engine_of(sandbox)));
                assert_fails(tread_engine_read(engine_of(sandbox), spare, &actor->body),
                             TREAD_BAD_BODY_ID, "no body");
            }
            while (random_chance(&random, 0.5)) {
                assert_ok(tread_engine_sync(engine_of(sandbox)));
            }
            step_walker(sandbox, actor);
            assert_near(actor->walker.mover.position.x, x, 1e-3);
        }
    }
}

/* The first paused tick cannot be told from a second sync, and so repeats the last move. */
ENGINE_TEST(a_rider_comes_to_rest_while_the_engine_is_paused) {
    Actor *actor = board_platform(sandbox, false, xyz(0, 0, 0));
    double x = 0;
    for (int pauses = 1; pauses <= 3; pauses++) {
        for (int tick = 0; tick < 60; tick++) {
            if (tick < 10) {
                x += 0.05;
                physics_drive(sandbox->physics, sandbox->platform, pose_at(xyz(x, 1, 0)), 1.0 / 60);
                assert_ok(physics_step(sandbox->physics, 1.0 / 60));
            }
            assert_ok(tread_engine_sync(engine_of(sandbox)));
            step_walker(sandbox, actor);
        }
        assert_between(actor->walker.mover.position.x - x, -1e-3, 0.051 * pauses);
    }
}

ENGINE_TEST(a_sync_before_each_rider_changes_nothing) {
    board_platform(sandbox, false, xyz(0, 0, 0));
    sandbox_spawn_new(sandbox, false, xyz(0, 1.5, 2));
    sandbox_run(sandbox, 0.1);
    for (int tick = 1; tick <= 30; tick++) {
        const TreadPose pose = pose_at(xyz(0.05 * tick, 1, 0));
        physics_drive(sandbox->physics, sandbox->platform, pose, 1.0 / 60);
        assert_ok(physics_step(sandbox->physics, 1.0 / 60));
        for (Actor *actor = sandbox->actors; actor < sandbox->actors + 2; actor++) {
            assert_ok(tread_engine_sync(engine_of(sandbox)));
            step_walker(sandbox, actor);
            assert_near(actor->walker.mover.position.x, pose.position.x, 1e-3);
        }
    }
}

ENGINE_TEST(a_second_sync_changes_no_bit_of_a_hovers_ride) {
    TreadVec3 ends[2];
    for (int syncs = 0; syncs < 2; syncs++) {
        sandbox_reset(sandbox, "%d more syncs", syncs);
        const Actor *actor = board_platform(sandbox, true, xyz(3, 1, 0));
        for (int tick = 0; tick < 60; tick++) {
            sandbox_tick(sandbox);
            if (syncs > 0) {
                assert_ok(tread_engine_sync(engine_of(sandbox)));
            }
        }
        ends[syncs] = actor->feet;
    }
    assert_that(ends[0].x > 2 && same_bits(ends[0], ends[1]));
}

ENGINE_TEST(a_body_may_be_deleted_while_a_force_waits_for_it) {
    const TreadBodyId crate = sandbox_add_crate(sandbox, xyz(0, 0, 0), 1, 10);
    const TreadBodyId other = sandbox_add_crate(sandbox, xyz(5, 50, 0), 1, 10);
    physics_set_stepping(sandbox->physics, (Stepping){1, 240});
    const TreadForces forces = {
        1.0 / 60, 2, {{crate, .force = {60, 0, 0}}, {other, .force = {600, 0, 0}}}};
    assert_ok(tread_engine_apply(engine_of(sandbox), &forces));
    physics_remove(sandbox->physics, crate);
    assert_ok(physics_step(sandbox->physics, forces.dt));
    assert_near(sandbox_read(sandbox, other).rigid.velocity.x, 1, 1e-4);
}

typedef enum Notice { NO_NOTICE, BEFORE_STEP, AFTER_SYNC, MOVED_AFTER_SYNC } Notice;

/* Teleports a body in one tick, and steps the walker. */
static void teleport(Sandbox *sandbox, TreadBodyId id, TreadPose pose, Notice notice) {
    if (notice != MOVED_AFTER_SYNC) {
        physics_put(sandbox->physics, id, pose, xyz(0, 0, 0));
    }
    if (notice == BEFORE_STEP) {
        assert_ok(tread_engine_teleported(engine_of(sandbox), id));
    }
    assert_ok(physics_step(sandbox->physics, 1 / sandbox->hz));
    if (notice == MOVED_AFTER_SYNC) {
        physics_put(sandbox->physics, id, pose, xyz(0, 0, 0));
    }
    if (notice >= AFTER_SYNC) {
        assert_ok(tread_engine_teleported(engine_of(sandbox), id));
    }
    step_walker(sandbox, sandbox->actors);
}

ENGINE_TEST(a_move_faster_than_500_m_s_sweeps_nobody_and_a_slower_one_does) {
    EACH(double, hz, 30, 60, 240)
        EACH(double, speed, 480, 520, 1e5) {
            sandbox_reset(sandbox, "%g m/s at %g Hz", *speed, *hz);
            sandbox->hz = *hz;
            const TreadBodyId wall =
                sandbox_add_box(sandbox, pose_at(xyz(-1, 2, 0)), xyz(0.2, 4, 9), -1);
            const Actor *actor = sandbox_spawn_new(sandbox, false, xyz(0, 0, 0));
            sandbox_tick(sandbox);
            teleport(sandbox, wall, pose_at(xyz(*speed / *hz - 1, 2, 0)), NO_NOTICE);
            assert_near(actor->walker.mover.position.x, *speed < 500 ? *speed / *hz - 0.5 : 0,
                        0.01);
        }
}

ENGINE_TEST(a_long_platform_that_is_turned_at_a_stroke_throws_nobody) {
    const TreadBodyId deck = sandbox_add_box(sandbox, pose_at(xyz(0, 1, 0)), xyz(40, 1, 40), -1);
    const Actor *actor = sandbox_spawn_new(sandbox, false, xyz(15, 1.5, 0));
    sandbox_tick(sandbox);
    teleport(sandbox, deck, (TreadPose){xyz(0, 1, 0), rotation_about(xyz(0, 1, 0), 90)}, NO_NOTICE);
    assert_vec_near(actor->walker.mover.position, xyz(15, 1.5, 0), 0.01);
}

ENGINE_TEST(a_short_teleport_that_the_game_reports_carries_nobody) {
    EACH(Notice, notice, BEFORE_STEP, AFTER_SYNC, MOVED_AFTER_SYNC) {
        sandbox_reset(sandbox, "notice %d", *notice);
        const Actor *actor = board_platform(sandbox, false, xyz(0, 0, 0));
        sandbox_tick(sandbox);
        teleport(sandbox, sandbox->platform, pose_at(xyz(2, 1, 0)), *notice);
        assert_near(actor->walker.mover.position.x, 0, 1e-6);
        sandbox->time = 0;
        sandbox->platform_start = xyz(2, 1, 0);
        sandbox->platform_velocity = xyz(3, 0, 0);
        sandbox_run(sandbox, 1);
        assert_near(actor->feet.x, 3, 1e-3);
    }
    assert_fails(tread_engine_teleported(engine_of(sandbox), 7), TREAD_BAD_BODY_ID, "no body");
}

ENGINE_TEST(a_platform_that_is_teleported_under_a_hover_does_not_drag_it) {
    const TreadBodyId deck = sandbox_add_box(sandbox, pose_at(xyz(0, 1, 0)), xyz(40, 1, 40), -1);
    const Actor *actor = sandbox_spawn_new(sandbox, true, xyz(0, 1.5, 0));
    sandbox_tick(sandbox);
    physics_put(sandbox->physics, deck, pose_at(xyz(10, 1, 0)), xyz(0, 0, 0));
    sandbox_run(sandbox, 1);
    assert_vec_near(actor->feet, xyz(0, 1.5, 0), 0.005);
}

/* An engine of the game's own, which does not say when it steps. Body 0 is a platform. */
typedef struct OwnEngine {
    int count;
    double x;
} OwnEngine;

static void find(void *context, const TreadBox *box, TreadFound *found, void *finder) {
    (void)box;
    for (int i = 0; i < ((const OwnEngine *)context)->count; i++) {
        found(finder, TREAD_ENGINE_ID_BIT | (TreadBodyId)i, (uint64_t)i);
    }
}

static void read_body(void *context, uint64_t handle, TreadBody *body) {
    body->pose.position.x = handle == 0 ? ((const OwnEngine *)context)->x : 0;
}

static bool give(void *context, uint64_t handle, const TreadBody *body, const TreadBox *box,
                 TreadSink *sink) {
    (void)context, (void)handle, (void)body, (void)box, (void)sink;
    return true;
}

static void push(void *context, uint64_t handle, const TreadForce *force, double dt) {
    (void)context, (void)handle, (void)force, (void)dt;
}

static bool place_proxy(void *context, TreadProxy *proxy, bool is_resized) {
    (void)context, (void)proxy, (void)is_resized;
    return false;
}

static double move_after_sync(TreadEngine *engine) {
    TreadBody body;
    assert_ok(tread_engine_sync(engine));
    assert_ok(tread_engine_read(engine, TREAD_ENGINE_ID_BIT, &body));
    return body.has_moved ? body.pose.position.x - body.last_pose.position.x : 0;
}

TEST(a_removal_keeps_the_moves_in_an_engine_that_does_not_report_its_steps) {
    OwnEngine own = {.count = 2};
    TreadEngine *engine;
    assert_ok(tread_engine_create(
        &(TreadHost){find, read_body, give, push, place_proxy, .context = &own}, NULL, &engine));
    assert_near(move_after_sync(engine), 0, 0);
    own.x = 1;
    assert_near(move_after_sync(engine), 1, 0);
    own.count = 1;
    assert_near(move_after_sync(engine), 1, 0);
    assert_near(move_after_sync(engine), 0, 0);
    tread_engine_destroy(engine);
}
