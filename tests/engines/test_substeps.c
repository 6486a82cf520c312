/* Tests that forces are right however a game divides its ticks among its engine's steps. */
#include "support/scene/sandbox.h"

typedef struct Timing {
    double hz;
    Stepping stepping;
} Timing;

/* At 60 Hz and above, {1, 60} is Bullet's default stepSimulation(dt). */
static const Timing TIMINGS[] = {{60, {1, 60}},  {75, {1, 60}},  {90, {1, 60}}, {120, {1, 60}},
                                 {144, {1, 60}}, {240, {1, 60}}, {30, {1, 60}}, {50, {1, 60}},
                                 {60, {1, 240}}, {60, {1, 100}}, {60, {2, 0}},  {30, {3, 0}},
                                 {30, {2, 60}},  {60, {2, 60}},  {90, {2, 60}}};

/* Box3D has no callback between two calls of its step, so a game applies the forces before each. */
static bool begin_timing(Sandbox *sandbox, const Timing *timing, int phase) {
    sandbox_reset(sandbox, "%g Hz in %d calls, substeps at %g Hz, phase %d", timing->hz,
                  timing->stepping.calls, timing->stepping.substep_hz, phase);
    sandbox->hz = timing->hz;
    physics_set_stepping(sandbox->physics, timing->stepping);
    return timing->stepping.calls == 1 || strcmp(sandbox->engine, "box3d") != 0;
}

/* The phase shifts the moment of an action against the substeps. */
static void run_in_timings(Sandbox *sandbox, int phases, void (*scene)(Sandbox *sandbox)) {
    for (const Timing *timing = TIMINGS; timing < TIMINGS + COUNT_OF(TIMINGS); timing++) {
        for (int phase = 0; phase < phases && begin_timing(sandbox, timing, phase); phase++) {
            sandbox_run(sandbox, (phase + 1) / sandbox->hz);
            scene(sandbox);
        }
    }
}

static void stand_jump_and_run(Sandbox *sandbox) {
    Actor *actor = sandbox_spawn_new(sandbox, true, xyz(0, 0, 0));
    sandbox_run(sandbox, 0.5);
    assert_near(actor->feet.y, 0, 0.005);
    assert_near(tread_length(actor->velocity), 0, 0.01);
    sandbox_tap(sandbox, &actor->command.jump);
    sandbox_run(sandbox, 1.5);
    assert_near(actor->highest, 4.5 * 4.5 / (2 * 9.8), 0.05);
    assert_that(actor->grounded);
    actor->command.forward = 1;
    sandbox_run(sandbox, 1);
    for (int tick = 0; tick < 10; tick++) {
        const TreadVec3 before = actor->feet;
        sandbox_tick(sandbox);
        assert_vec_near(tread_scale(tread_sub(actor->feet, before), sandbox->hz), xyz(0, 0, -5),
                        0.05);
    }
    assert_near(actor->tilt, 0, 1);
}

ENGINE_TEST(the_hover_stands_jumps_and_runs_alike) {
    run_in_timings(sandbox, 4, stand_jump_and_run);
}

static void carry_and_throw(Sandbox *sandbox) {
    for (int is_hover = 0; is_hover < 2; is_hover++) {
        const TreadBodyId crate = sandbox_add_crate(sandbox, xyz(9 * is_hover, 0, -1.3), 0.6, 20);
        Actor *actor = sandbox_spawn_new(sandbox, is_hover, xyz(9 * is_hover, 0, 0));
        sandbox_tap(sandbox, &actor->command.grab);
        sandbox_run(sandbox, 2);
        assert_between(sandbox_read(sandbox, crate).pose.position.y, 1.1, 1.4);
        assert_near(tread_length(sandbox_read(sandbox, crate).rigid.velocity), 0, 0.05);
        sandbox_tap(sandbox, &actor->command.throw_load);
        sandbox_run(sandbox, 0.1);
        assert_near(sandbox_read(sandbox, crate).rigid.velocity.z, -8, 0.1);
    }
}

ENGINE_TEST(a_load_is_held_still_and_thrown_alike) { run_in_timings(sandbox, 2, carry_and_throw); }

static void stand_on_light_crates(Sandbox *sandbox) {
    for (int is_hover = 0; is_hover < 2; is_hover++) {
        const TreadBodyId crate = sandbox_add_crate(sandbox, xyz(1, 0, 1 + 8 * is_hover), 0.8, 2);
        const Actor *actor =
            sandbox_spawn_new(sandbox, is_hover, xyz(1.2, 1.3, 1.1 + 8 * is_hover));
        sandbox_run(sandbox, 3);
        assert_vec_near(sandbox_read(sandbox, crate).pose.position, xyz(1, 0.4, 1 + 8 * is_hover),
                        0.03);
        assert_vec_near(actor->feet, xyz(1.2, 0.8, 1.1 + 8 * is_hover), 0.04);
    }
}

ENGINE_TEST(a_light_crate_bears_a_character_alike) {
    run_in_timings(sandbox, 1, stand_on_light_crates);
}

/* Each tick has a random force and torque, or none, on a cube in free fall. */
static void add_up_impulses(Sandbox *sandbox) {
    Random random = {(uint64_t)environment_number("TREAD_SEED", 1)};
    const TreadBodyId cube = sandbox_add_crate(sandbox, xyz(0, 50, 0), 1, 6);
    const double inverse_inertia = sandbox_read(sandbox, cube).rigid.inverse_inertia[1].y;
    TreadForces forces = {1 / sandbox->hz, 1, {{.body = cube}}};
    double speed = 0;
    double spin = 0;
    for (int tick = 0; tick < 40; tick++) {
        if (tick < 30 && random_chance(&random, 0.6)) {
            forces.items[0].force.x = random_between(&random, -300, 600);
            forces.items[0].torque.y = random_between(&random, -10, 20);
            speed += forces.items[0].force.x / 6 * forces.dt;
            spin += forces.items[0].torque.y * inverse_inertia * forces.dt;
            assert_ok(tread_engine_apply(physics_engine(sandbox->physics), &forces));
        }
        sandbox_tick(sandbox);
    }
    assert_near(sandbox_read(sandbox, cube).rigid.velocity.x, speed, 1e-3);
    assert_near(sandbox_read(sandbox, cube).rigid.spin.y, spin, 1e-3);
}

ENGINE_TEST(each_force_gives_its_whole_impulse_once) {
    run_in_timings(sandbox, 2, add_up_impulses);
}

ENGINE_TEST(forces_that_are_applied_before_each_of_several_steps_count_once) {
    const TreadBodyId cube = sandbox_add_crate(sandbox, xyz(0, 50, 0), 1, 6);
    const double inverse_inertia = sandbox_read(sandbox, cube).rigid.inverse_inertia[1].y;
    const TreadForces forces = {1.0 / 30, 1, {{cube, {180, 0, 0}, {0, 30, 0}}}};
    for (int step = 0; step < 12; step++) {
        assert_ok(tread_engine_apply(physics_engine(sandbox->physics), &forces));
        assert_ok(physics_step(sandbox->physics, forces.dt / 3));
    }
    assert_ok(tread_engine_apply(physics_engine(sandbox->physics),
                                 &(TreadForces){forces.dt, 1, {{.body = cube}}}));
    sandbox_tick(sandbox);
    assert_near(sandbox_read(sandbox, cube).rigid.velocity.x, 4, 1e-3);
    assert_near(sandbox_read(sandbox, cube).rigid.spin.y, 4 * inverse_inertia, 1e-3);
}
