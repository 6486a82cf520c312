/* Tests the rig on ladders, in water, in gravity volumes and among dynamic bodies. */
#include "support/scene/sandbox.h"
#include "support/scene/xr_fixture.h"

/* Adds a tower 4 m high, whose face at z = -1 has a ladder. */
static void add_tower(Testbed *testbed) {
    add_floor(testbed);
    add_box(testbed, xyz(-3, 0, -9), xyz(3, 4, -1));
    add_box_body(testbed, (BoxBodyDef){{-0.4, 0, -1}, {0.4, 4, -0.88}, .kind = TREAD_KIND_LADDER});
}

static void start_up_ladder(XrFixture *player) {
    add_tower(player->testbed);
    spawn_rig(player, xyz(0, 0, 0));
    player->command.forward = 1;
    xr_run(player, 1.5);
    assert_int_equal(player->rig.gait, TREAD_CLIMBING);
}

/* Runs with a head that trembles, as a real one does. */
static void run_with_tremor(XrFixture *player, double seconds) {
    const TreadVec3 head = head_of(player)->position;
    for (long left = lround(seconds * player->testbed->hz); left > 0; left--) {
        head_of(player)->position = tread_add(head, random_point(&player->testbed->random, 1e-3));
        xr_tick(player);
    }
    head_of(player)->position = head;
}

SCENE_TEST(the_stick_climbs_a_ladder_to_its_top_and_down_again) {
    EACH_XR_FIXTURE(player, testbed) {
        start_up_ladder(player);
        assert_near(player->displacement.y * *hz, 1.5, 1e-3);
        assert_near(player->view.vignette, player->tuning.vignette_strength, 1e-3);
        run_with_tremor(player, 2.5);
        assert_that(player->grounded && (player->events & TREAD_EVENT_MANTLE));
        assert_near(player->feet.y, 4, 2e-3);
        player->command.forward = -1;
        for (long left = lround(5 * *hz); left > 0; left--) {
            xr_tick(player);
            assert_between(player->velocity.y, -1.501, 1e-9);
        }
        assert_near(player->feet.y, 0, 2e-3);
        assert_near(player->max_fade, 0, 0);
    }
}

SCENE_TEST(it_hangs_still_on_a_ladder_through_a_lean_and_a_halt) {
    EACH_XR_FIXTURE(player, testbed) {
        start_up_ladder(player);
        player->command.forward = 0;
        const TreadVec3 origin = player->origin;
        walk_in_room(player, xyz(0.1, EYE_HEIGHT, 0.5));
        EACH(bool, has_focus, false, true) {
            player->command.has_focus = *has_focus;
            xr_run(player, 0.2);
            assert_that(same_bits(player->origin, origin));
        }
        walk_in_room(player, xyz(0, EYE_HEIGHT, 0.9));
        xr_run(player, 1);
        assert_that(player->grounded);
    }
}

SCENE_TEST(the_jump_button_pushes_off_a_ladder_even_without_a_jump) {
    XrFixture player = xr_fixture(testbed, 60);
    start_up_ladder(&player);
    player.command.forward = 0;
    press_once(&player, &player.command.jump);
    xr_run(&player, 1);
    assert_that(player.grounded && !(player.events & TREAD_EVENT_JUMP));
    assert_between(player.feet.z, 0.5, 1.5);
}

SCENE_TEST(a_moving_ladder_carries_the_rig_through_a_halt_too) {
    XrFixture player = xr_fixture(testbed, 60);
    add_floor(testbed);
    add_box_body(testbed, (BoxBodyDef){{-2, 0, -0.6},
                                       {2, 9, -0.5},
                                       .kind = TREAD_KIND_LADDER,
                                       .velocity = {1, 0, 0}});
    spawn_rig(&player, xyz(0, 0, 0));
    player.command.forward = 1;
    xr_run(&player, 1);
    player.command.forward = 0;
    EACH(bool, has_focus, true, false, true) {
        player.command.has_focus = *has_focus;
        xr_run(&player, 0.2);
        assert_vec_near(tread_scale(player.displacement, 60), xyz(1, 0, 0), 1e-3);
    }
}

/* Adds a pool whose surface is at y = `depth`, with a bank 0.5 m above that at z = -6. */
static void add_pool(Testbed *testbed, double depth) {
    add_floor(testbed);
    add_box(testbed, xyz(-9, 0, -19), xyz(9, depth + 0.5, -6));
    add_box_body(testbed, (BoxBodyDef){{-9, 0, -6}, {9, depth, 9}, .kind = TREAD_KIND_WATER});
}

SCENE_TEST(it_floats_with_the_eyes_out_swims_and_climbs_the_bank) {
    EACH(double, eyes, 0.9, 1.7, 2.1)
        EACH(double, hz, 30, 144) {
            XrFixture player = xr_fixture(testbed, *hz);
            add_pool(testbed, 5);
            head_of(&player)->position.y = *eyes;
            spawn_rig(&player, xyz(0, 7, -3));
            xr_run(&player, 4);
            assert_int_equal(player.rig.gait, TREAD_SWIMMING);
            assert_near(player.eyes.y, 5 + *eyes / 4, 0.01);
            assert_near(player.max_vignette, 0, 0);
            player.command.forward = 1;
            xr_run(&player, 1);
            assert_vec_near(player.velocity, xyz(0, 0, -1.5), 0.01);
            assert_near(player.view.vignette, player.tuning.vignette_strength, 0.01);
            run_with_tremor(&player, 3);
            assert_that(player.grounded && player.rig.gait == TREAD_WALKING);
            assert_near(player.feet.y, 5.5, 2e-3);
        }
}

SCENE_TEST(it_dives_where_it_looks_and_a_halt_stops_it) {
    XrFixture player = xr_fixture(testbed, 60);
    add_pool(testbed, 9);
    spawn_rig(&player, xyz(0, 7.7, 0));
    head_of(&player)->rotation = pointing(90, -30);
    player.command.forward = 1;
    xr_run(&player, 2);
    assert_vec_near(player.velocity, tread_scale(gaze_of(&player), 1.5), 1e-6);
    player.command.has_focus = false;
    xr_tick(&player);
    assert_near(tread_length(player.displacement), 0, 0);
}

SCENE_TEST(it_walks_through_shallow_water) {
    XrFixture player = xr_fixture(testbed, 60);
    add_pool(testbed, 0.5);
    spawn_rig(&player, xyz(0, 0, 0));
    player.command.forward = 1;
    xr_run(&player, 1);
    assert_near(player.feet.z, -2, 1e-5);
    assert_int_equal(player.air_ticks, 0);
}

SCENE_TEST(ducking_under_waist_deep_water_does_not_lift_the_rig) {
    XrFixture player = xr_fixture(testbed, 60);
    add_pool(testbed, 0.9);
    spawn_rig(&player, xyz(0, 0, 0));
    walk_in_room(&player, xyz(0.3, 0.7, 0));
    xr_run(&player, 0.5);
    assert_near(player.eyes.y, 0.7, 2e-3);
    assert_int_equal(player.air_ticks, 0);
}

/* Adds a volume from z = -2 to -6, whose gravity pulls toward a wall at x = 3. */
static void add_sideways_gravity(Testbed *testbed) {
    add_floor(testbed);
    add_box(testbed, xyz(3, 0, -20), xyz(4, 9, 9));
    add_box_body(
        testbed,
        (BoxBodyDef){{-9, -1, -6}, {9, 9, -2}, .kind = TREAD_KIND_GRAVITY, .gravity = {1, 0, 0}});
}

SCENE_TEST(a_gravity_volume_turns_the_room_evenly_behind_the_vignette_and_back) {
    EACH_XR_FIXTURE(player, testbed) {
        add_sideways_gravity(testbed);
        head_of(player)->position = xyz(1, EYE_HEIGHT, -0.5);
        spawn_rig(player, xyz(0, 0, -1));
        TreadVec3 last_up = player->up;
        int turning_frames = 0;
        for (int frame = 0; frame < 270; frame++) {
            player->command.forward = player->feet.z > -2.05 ? 0.25 : 0;
            xr_frame(player, 1.0 / 90);
            const TreadVec3 up =
                tread_sub(drawn_at(player, xyz(0, 1, 0)), drawn_at(player, xyz(0, 0, 0)));
            const double rate = 90 * tread_length(tread_sub(up, last_up));
            assert_between(rate, 0, *hz > 90 ? 3 * (1 + 90 / *hz) : 3.03);
            assert_that(rate < 0.5 ||
                        player->view.vignette > 0.8 * player->tuning.vignette_strength);
            turning_frames += rate > 0.5;
            last_up = up;
        }
        player->command.forward = 0;
        xr_run(player, 2);
        assert_between(turning_frames, 46, 51);
        assert_that(player->grounded && player->halts == 0);
        assert_vec_near(player->up, xyz(-1, 0, 0), 1e-6);
        assert_vec_near(tread_sub(player->eyes, player->feet), xyz(-EYE_HEIGHT, 0, 0), 1e-4);
        assert_near(player->feet.x, 3, 2e-3);
        assert_near(player->view.vignette, 0, 0);
        player->command.forward = 1;
        xr_run(player, 4);
        assert_vec_near(player->up, xyz(0, 1, 0), 1e-6);
        assert_that(player->grounded);
    }
}

SCENE_TEST(a_spawn_or_a_teleport_stands_in_the_gravity_there_at_once) {
    XrFixture player = xr_fixture(testbed, 60);
    add_sideways_gravity(testbed);
    spawn_rig(&player, xyz(3, 4, -4));
    assert_that(player.grounded);
    assert_vec_near(player.up, xyz(-1, 0, 0), 1e-6);
    TreadXr moved = player.rig;
    assert_ok(tread_xr_teleport(&player.rig, &player.tuning, point_to_world(testbed, xyz(0, 0, 0)),
                                player.rig.yaw, testbed->query));
    xr_tick(&player);
    assert_vec_near(player.up, xyz(0, 1, 0), 1e-6);
    assert_near(player.max_vignette, 0, 0);

    const TreadPose origin = player.rig.origin;
    double matrix[16] = {[12] = origin.position.x, origin.position.y, origin.position.z, 1};
    for (size_t i = 0; i < 3; i++) {
        const TreadVec3 axis = tread_rotate(origin.rotation, xyz(i == 0, i == 1, i == 2));
        memcpy(&matrix[4 * i], &axis, sizeof axis);
    }
    assert_ok(tread_xr_set_origin(&moved, &player.tuning, matrix, testbed->query));
    assert_vec_near(moved.eyes, player.rig.eyes, 1e-3);
}

static void add_globe(Testbed *testbed, double radius, TreadKind kind) {
    TreadBody body = tread_default_body();
    const TreadConvex sphere = tread_sphere(radius);
    body.pose.position = point_to_world(testbed, xyz(0, 0, 0));
    body.kind = kind;
    body.pull = 1;
    assert_ok(tread_world_add_convex(testbed->world, &body, &sphere, NULL));
}

SCENE_TEST(it_walks_and_teleports_round_a_planet_on_the_ground) {
    XrFixture player = xr_fixture(testbed, 60);
    add_globe(testbed, 20, TREAD_KIND_SOLID);
    add_globe(testbed, 40, TREAD_KIND_GRAVITY);
    spawn_rig(&player, xyz(12, -16, 0));
    walk_in_room(&player, xyz(1, EYE_HEIGHT, 1));
    for (int i = 0; i < 20; i++) {
        press_once(&player, &player.command.teleport);
        assert_that(player.rig.events & TREAD_EVENT_TELEPORT);
        assert_vec_near(player.up, tread_scale(player.feet, 1 / tread_length(player.feet)), 2e-3);
    }
    assert_near(player.max_vignette, 0, 0);
    player.command.forward = 1;
    xr_run(&player, 10);
    assert_near(tread_length(player.feet), 20.001, 2e-3);
    assert_int_equal(player.air_ticks + (int)player.halts, 0);
}

ENGINE_TEST(the_stick_pushes_a_150_kg_crate_and_not_a_2000_kg_one) {
    EACH(double, mass, 150, 2000) {
        sandbox_reset(sandbox, "%g kg", *mass);
        const TreadBodyId crate = sandbox_add_crate(sandbox, xyz(1, 0, -1.5), 1.3, *mass);
        sandbox_run(sandbox, 0.5);
        const TreadVec3 start = sandbox_read(sandbox, crate).pose.position;
        const TreadXrTuning tuning = tread_xr_default_tuning();
        TreadXrCommand command = standing_command();
        TreadXr rig;
        assert_ok(tread_xr_spawn(&rig, &tuning, tread_spawn_at(xyz(1, 0, 0)),
                                 command.parts[TREAD_XR_HEAD], sandbox->query));
        command.forward = 1;
        for (int i = 0; i < 180; i++) {
            command.parts[TREAD_XR_HEAD].pose.position.z = 1e-3 * (i % 2);
            sandbox_tick(sandbox);
            assert_ok(tread_xr_step(&rig, &tuning, &command, sandbox->query, 1.0 / 60));
            assert_ok(tread_engine_apply(physics_engine(sandbox->physics), &rig.forces));
        }
        assert_between(xz_length(tread_sub(sandbox_read(sandbox, crate).pose.position, start)),
                       *mass < 1000 ? 3 : 0, *mass < 1000 ? 6 : 0.01);
    }
}
