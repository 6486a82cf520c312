/* Tests the hover character and the walker among dynamic bodies, in every engine. */
#include "support/scene/sandbox.h"

#define EACH_CONTROLLER(is_hover) EACH(int, is_hover, 1, 0)

static TreadVec3 position_of(const Sandbox *sandbox, TreadBodyId id) {
    return sandbox_read(sandbox, id).pose.position;
}

ENGINE_TEST(tips_a_seesaw_and_launches_nothing) {
    static const float ridge[] = {-0.4F, 0, -1, 0.4F, 0, -1, 0, 0.45F, -1,
                                  -0.4F, 0, 1,  0.4F, 0, 1,  0, 0.45F, 1};
    EACH_CONTROLLER(is_hover) {
        sandbox_reset(sandbox, "hover %d", *is_hover);
        physics_add(sandbox->physics, &(Solid){FORM_HULL, ridge, 6, .pose = pose_at(xyz(0, 0, 0))});
        const TreadBodyId plank =
            sandbox_add_box(sandbox, pose_at(xyz(0, 0.505, 0)), xyz(6, 0.1, 1.5), 60);
        const Actor *actor = sandbox_spawn_new(sandbox, *is_hover, xyz(2, 0.56, 0));
        sandbox_run(sandbox, 4);
        const TreadBody body = sandbox_read(sandbox, plank);
        assert_between(tread_rotate(body.pose.rotation, xyz(3, 0, 0)).y, -0.5, -0.4);
        assert_vec_near(body.pose.position, xyz(0, 0.505, 0), 0.1);
        assert_that(actor->grounded);
        assert_between(actor->highest, 0, 0.6);
        assert_near(tread_length(actor->velocity), 0, 0.05);
    }
}

ENGINE_TEST(a_dynamic_crate_of_any_mass_supports_it) {
    EACH_CONTROLLER(is_hover)
        EACH(double, mass, 2, 20, 2000) {
            sandbox_reset(sandbox, "hover %d, %g kg", *is_hover, *mass);
            const TreadBodyId crate = sandbox_add_crate(sandbox, xyz(1, 0, 1), 0.8, *mass);
            const Actor *actor = sandbox_spawn_new(sandbox, *is_hover, xyz(1.2, 1.3, 1.1));
            sandbox_run(sandbox, 4);
            assert_vec_near(position_of(sandbox, crate), xyz(1, 0.4, 1), 0.03);
            assert_vec_near(actor->feet, xyz(1.2, 0.8, 1.1), 0.04);
            assert_between(actor->highest, 0, 1.301);
        }
}

ENGINE_TEST(a_moving_platform_carries_it_and_it_lands_where_it_jumped) {
    EACH_CONTROLLER(is_hover) {
        sandbox_reset(sandbox, "hover %d", *is_hover);
        sandbox->platform = sandbox_add_box(sandbox, pose_at(xyz(0, 0, 0)), xyz(6, 1, 6), -1);
        sandbox->platform_velocity = xyz(4, 1, 0);
        Actor *actor = sandbox_spawn_new(sandbox, *is_hover, xyz(0, 0.5, 0));
        sandbox_run(sandbox, 2);
        const TreadVec3 spot = tread_sub(actor->feet, position_of(sandbox, sandbox->platform));
        assert_near(spot.y, 0.5, 0.005);
        sandbox_tap(sandbox, &actor->command.jump);
        sandbox_run(sandbox, 3);
        assert_vec_near(tread_sub(actor->feet, position_of(sandbox, sandbox->platform)), spot,
                        0.05);
    }
}

ENGINE_TEST(pushes_150_kg_and_not_2000) {
    EACH_CONTROLLER(is_hover)
        EACH(double, mass, 150, 2000) {
            sandbox_reset(sandbox, "hover %d, %g kg", *is_hover, *mass);
            const TreadBodyId crate = sandbox_add_crate(sandbox, xyz(1, 0, -2), 1.3, *mass);
            Actor *actor = sandbox_spawn_new(sandbox, *is_hover, xyz(1, 0, 0));
            sandbox_run(sandbox, 0.5);
            const TreadVec3 start = position_of(sandbox, crate);
            actor->command.forward = 1;
            sandbox_run(sandbox, 3);
            assert_between(xz_length(tread_sub(position_of(sandbox, crate), start)),
                           *mass < 1000 ? 2 : 0, *mass < 1000 ? 15 : 0.01);
        }
}

ENGINE_TEST(pushes_a_heavy_crate_through_a_light_one_and_launches_neither) {
    EACH(double, light, 1, 3, 10)
        EACH(double, heavy, 150, 2000) {
            sandbox_reset(sandbox, "%g kg before %g kg", *light, *heavy);
            const TreadBodyId near = sandbox_add_crate(sandbox, xyz(1, 0, -1.2), 0.7, *light);
            const TreadBodyId far = sandbox_add_crate(sandbox, xyz(1, 0, -2.25), 1.3, *heavy);
            Actor *actor = sandbox_spawn_new(sandbox, false, xyz(1, 0, 0));
            sandbox_run(sandbox, 0.5);
            const TreadVec3 start = position_of(sandbox, far);
            actor->command.forward = 1;
            for (; sandbox->time < 2.5; sandbox_tick(sandbox)) {
                assert_between(tread_length(sandbox_read(sandbox, near).rigid.velocity), 0, 6);
            }
            assert_between(xz_length(tread_sub(position_of(sandbox, far), start)),
                           *heavy < 1000 ? 1 : 0, *heavy < 1000 ? 10 : 0.01);
        }
}

ENGINE_TEST(a_crate_bounces_off_a_walkers_proxy_and_one_on_its_head_does_not_crush_it) {
    Actor *actor = sandbox_spawn_new(sandbox, false, xyz(0, 0, 0));
    const TreadBodyId thrown = sandbox_add_crate(sandbox, xyz(2, 1, 0), 0.5, 10);
    physics_put(sandbox->physics, thrown, sandbox_read(sandbox, thrown).pose, xyz(-8, 0, 0));
    sandbox_run(sandbox, 2);
    assert_between(position_of(sandbox, thrown).x, actor->feet.x + 0.6, 2);
    assert_between(actor->feet.x, -0.5, 0);
    sandbox_add_box(sandbox, pose_at(tread_add(actor->feet, xyz(0, 3, 0))), xyz(3, 0.3, 3), 100);
    for (; sandbox->time < 5; sandbox_tick(sandbox)) {
        actor->command.forward = sandbox->time > 3;
        assert_that(!actor->walker.mover.is_crushed);
    }
    assert_between(actor->feet.z, -11, -3);
    assert_ok(tread_engine_unpublish(physics_engine(sandbox->physics), actor->walker.mover.id));
}

static Actor *grab_crate(Sandbox *sandbox, bool is_hover, double mass, TreadBodyId *crate) {
    sandbox_reset(sandbox, "hover %d, %g kg", is_hover, mass);
    *crate = sandbox_add_crate(sandbox, xyz(0, 0, -1.3), 0.6, mass);
    Actor *actor = sandbox_spawn_new(sandbox, is_hover, xyz(0, 0, 0));
    sandbox_tap(sandbox, &actor->command.grab);
    sandbox_run(sandbox, 2);
    assert_int_equal(actor->grabs, 1);
    return actor;
}

ENGINE_TEST(lifts_20_kg_and_not_100_which_two_together_can) {
    EACH_CONTROLLER(is_hover) {
        TreadBodyId crate;
        grab_crate(sandbox, *is_hover, 20, &crate);
        assert_between(position_of(sandbox, crate).y, 1.1, 1.4);
        grab_crate(sandbox, *is_hover, 100, &crate);
        assert_between(position_of(sandbox, crate).y, 0.29, 0.4);
        Actor *other = sandbox_add_actor(sandbox, *is_hover);
        other->command.yaw = TREAD_PI;
        sandbox_spawn(sandbox, other,
                      tread_add(xyz(0, 0, -1.2), xyz(0, 0, position_of(sandbox, crate).z)));
        sandbox_tap(sandbox, &other->command.grab);
        sandbox_run(sandbox, 3);
        assert_between(position_of(sandbox, crate).y, 1.1, 1.4);
    }
}

ENGINE_TEST(is_slowed_by_its_load_and_drops_it_or_throws_it) {
    EACH_CONTROLLER(is_hover)
        EACH(int, throws, 0, 1) {
            TreadBodyId crate;
            Actor *actor = grab_crate(sandbox, *is_hover, 20, &crate);
            actor->command.forward = 1;
            sandbox_run(sandbox, 2);
            assert_near(xz_length(actor->velocity), 5 * 70 / 90.0, 0.05);
            actor->command.forward = 0;
            sandbox_run(sandbox, 1);
            const TreadVec3 carried_at = position_of(sandbox, crate);
            assert_int_equal(actor->drops, 0);
            sandbox_tap(sandbox, *throws ? &actor->command.throw_load : &actor->command.grab);
            sandbox_tick(sandbox);
            assert_near(sandbox_read(sandbox, crate).rigid.velocity.z, *throws ? -8 : 0, 0.1);
            sandbox_run(sandbox, 3);
            assert_near(position_of(sandbox, crate).y, 0.3, 0.02);
            assert_between(carried_at.z - position_of(sandbox, crate).z, *throws ? 3 : -0.1,
                           *throws ? 15 : 0.1);
            assert_int_equal(actor->drops, !*throws);
        }
}

ENGINE_TEST(a_snagged_load_is_dropped_once_and_crosses_no_wall) {
    EACH_CONTROLLER(is_hover) {
        sandbox_reset(sandbox, "hover %d", *is_hover);
        sandbox_add_box(sandbox, pose_at(xyz(1, 2, -3.7)), xyz(0.05, 4, 6), 0);
        const TreadBodyId crate = sandbox_add_crate(sandbox, xyz(0, 0, -1.3), 0.6, 20);
        Actor *actor = sandbox_spawn_new(sandbox, *is_hover, xyz(0, 0, 0));
        actor->command.grab.held = true;
        sandbox_run(sandbox, 1);
        actor->command.right = 1;
        for (; sandbox->time < 4; sandbox_tick(sandbox)) {
            assert_between(position_of(sandbox, crate).x, -1, 0.975);
            assert_that(actor->drops == 1 || actor->feet.x < 1.85);
        }
        assert_that(actor->grabs == 1 && actor->drops == 1);
    }
}

ENGINE_TEST(does_not_fly_by_grabbing_the_crate_underfoot) {
    EACH_CONTROLLER(is_hover) {
        sandbox_reset(sandbox, "hover %d", *is_hover);
        sandbox_add_box(sandbox, pose_at(xyz(0, 0.15, 0)), xyz(4, 0.3, 4), 20);
        Actor *actor = sandbox_spawn_new(sandbox, *is_hover, xyz(0, 0.31, 0));
        actor->command.pitch = -1.2;
        for (int i = 0; i < 600; i++) {
            tread_button_set(&actor->command.grab, i % 20 < 15);
            tread_button_set(&actor->command.jump, i > 300 && i % 2);
            sandbox_tick(sandbox);
            assert_between(actor->highest, 0, i > 300 ? 2.5 : 0.33);
        }
    }
}

static void change_input(Actor *actor, Random *random) {
    TreadWalkerCommand *command = &actor->command;
    const bool is_far = xz_length(actor->feet) > 6;
    command->yaw =
        is_far ? atan2(actor->feet.x, actor->feet.z) : random_between(random, -TREAD_PI, TREAD_PI);
    command->pitch = random_between(random, -1, 0.5);
    command->forward = random_chance(random, 0.9);
    command->sprint.held = random_chance(random, 0.3);
    command->crouch.held = random_chance(random, 0.1);
    tread_button_set(&command->jump, random_chance(random, 0.3));
    tread_button_set(&command->grab, random_chance(random, 0.4));
    tread_button_set(&command->throw_load, random_chance(random, 0.2));
}

/* Returns the height of the ground, by a shape cast. A hover character's feet lag behind a step,
 * and so may be lower than the ground that supports it. */
static double ground_height(const Sandbox *sandbox, const Actor *actor) {
    const TreadConvex ball = tread_sphere(0.25);
    const TreadFilter filter = {TREAD_ALL_LAYERS, actor->body.id,
                                TREAD_KIND_SOLID | TREAD_KIND_LOOSE};
    TreadHit hit;
    assert_ok(tread_cast_convex(sandbox->query, &ball,
                                pose_at(tread_add(actor->feet, xyz(0, 0.75, 0))), xyz(0, -0.5, 0),
                                filter, &hit));
    return actor->feet.y + 0.5 * (1 - hit.fraction);
}

/* A player is launched if it rises twice as high as a jump above its last ground or take-off.
 * TREAD_STRESS_SECONDS sets the simulated time. */
LONG_ENGINE_TEST(a_stress_run_among_100_crates_loses_none_and_never_launches_the_player) {
    EACH_CONTROLLER(is_hover) {
        Random random = {(uint64_t)environment_number("TREAD_SEED", 1)};
        TreadBodyId crates[100];
        sandbox_reset(sandbox, "hover %d", *is_hover);
        for (int i = 0; i < 4; i++) {
            const TreadQuat rotation = rotation_about(xyz(0, 1, 0), 90.0 * i);
            sandbox_add_box(sandbox, (TreadPose){tread_rotate(rotation, xyz(0, 9, 9.5)), rotation},
                            xyz(20, 20, 1), 0);
        }
        for (int i = 0; i < 100; i++) {
            const int row = i / 10;
            const double size = random_between(&random, 0.3, 1);
            crates[i] =
                sandbox_add_crate(sandbox, xyz(1.6 * (i % 10 - 4.5), 0.01, 1.6 * (row - 4.5)), size,
                                  100 * size * size * size);
        }
        Actor *actor = sandbox_spawn_new(sandbox, *is_hover, xyz(0, 1.5, 0));
        double ground = actor->feet.y;
        for (long tick = 0; tick < 60 * environment_number("TREAD_STRESS_SECONDS", 600); tick++) {
            if (tick % 25 == 0) {
                change_input(actor, &random);
            }
            const int jumps = actor->jumps;
            const double beneath = ground_height(sandbox, actor);
            sandbox_tick(sandbox);
            ground = actor->grounded || actor->jumps > jumps ? beneath : ground;
            assert_between(actor->feet.y - ground, -5, 2 * 1.033);
            assert_between(actor->feet.y, -0.45, 5);
            assert_between(position_of(sandbox, crates[tick % 100]).y, 0, 9);
        }
        assert_that(actor->grabs > 0 && actor->jumps > 0);
    }
}
