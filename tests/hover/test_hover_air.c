/* Tests the hover character's jumps, falls and flights, in every engine. */
#include "variants.h"

static const TreadVec3 ZERO = {0, 0, 0};

static void run_until_grounded(Sandbox *sandbox, const Actor *actor) {
    const double end = sandbox->time + 5;
    for (sandbox_tick(sandbox); !actor->grounded; sandbox_tick(sandbox)) {
        assert_between(sandbox->time, 0, end);
    }
}

ENGINE_TEST(takes_all_of_an_impulse_in_the_air) {
    EACH_VARIANT(variant)
        EACH(TreadVec3, impulse, {0, 12, 0}, {0, 15, 0}, {0, 9, 5}, {0, 0, 8}, {6, -3, 0},
             {0, 2, 0}) {
            Actor *actor = begin_variant(sandbox, variant, impulse->y);
            sandbox_spawn(sandbox, actor, xyz(0, 20, 0));
            actor->command.forward = 1;
            sandbox_run(sandbox, 0.8);
            actor->command.forward = 0;
            const TreadVec3 expected =
                tread_add(tread_add(actor->velocity, *impulse), xyz(0, -9.8 / 2, 0));
            sandbox_push(sandbox, actor, *impulse);
            sandbox_run(sandbox, 0.5);
            assert_vec_near(actor->velocity, expected, 0.01);
        }
}

ENGINE_TEST(takes_all_of_an_upward_impulse_on_the_ground_even_against_a_steep_face) {
    EACH_VARIANT(variant)
        EACH(double, speed, 1.5, 3, 12)
            EACH(double, stick, 0, 1) {
                Actor *actor = begin_variant(sandbox, variant, *speed + *stick / 100);
                add_slope(sandbox, 50, 20);
                sandbox_spawn(sandbox, actor, xyz(0, 0, -3));
                actor->command.forward = *stick;
                sandbox_run(sandbox, 1);
                sandbox_push(sandbox, actor, xyz(0, *speed, 0));
                sandbox_run(sandbox, 1.5);
                /* An engine's integration loses up to half a tick of the speed. */
                assert_near(actor->highest, *speed * *speed / 19.6,
                            0.005 + *speed / variant->hz / 2);
            }
}

ENGINE_TEST(takes_all_of_an_impulse_that_throws_it_off_a_wall) {
    EACH_VARIANT(variant) {
        Actor *actor = begin_variant(sandbox, variant, 0);
        add_slope(sandbox, 80, 20);
        sandbox_spawn(sandbox, actor, xyz(0, 0, -3));
        actor->command.forward = 1;
        sandbox_run(sandbox, 0.5);
        sandbox_tap(sandbox, &actor->command.jump);
        sandbox_run(sandbox, 0.6);
        actor->command.forward = 0;
        const TreadVec3 expected = tread_add(actor->velocity, xyz(0, 6 - 9.8 / 2, 6));
        sandbox_push(sandbox, actor, xyz(0, 6, 6));
        sandbox_run(sandbox, 0.5);
        assert_vec_near(actor->velocity, expected, 0.01);
    }
}

ENGINE_TEST(flies_the_arc_of_a_push_which_a_tap_of_jump_does_not_cut) {
    EACH_VARIANT(variant)
        EACH(double, taps, 0, 1) {
            Actor *actor = begin_variant(sandbox, variant, *taps);
            sandbox_spawn(sandbox, actor, ZERO);
            sandbox_push(sandbox, actor, xyz(15, 15, 0));
            sandbox_tick(sandbox);
            if (*taps > 0) {
                sandbox_tap(sandbox, &actor->command.jump);
            }
            run_until_grounded(sandbox, actor);
            assert_near(actor->feet.x, 45.9, 0.1 + 15 / variant->hz);
        }
}

ENGINE_TEST(steers_a_push_with_the_stick_and_gains_no_speed) {
    EACH_VARIANT(variant) {
        Actor *actor = begin_variant(sandbox, variant, 0);
        sandbox_spawn(sandbox, actor, ZERO);
        sandbox_push(sandbox, actor, xyz(15, 15, 0));
        actor->command.forward = 1;
        sandbox_run(sandbox, 1);
        assert_near(xz_length(actor->velocity), 15, 0.01);
        assert_between(actor->velocity.z, -10, -8);
    }
}

ENGINE_TEST(brakes_in_an_ordinary_jump_even_after_a_push) {
    EACH_VARIANT(variant) {
        Actor *actor = begin_variant(sandbox, variant, 0);
        sandbox_spawn(sandbox, actor, ZERO);
        sandbox_push(sandbox, actor, xyz(0, 3, 0));
        actor->command.forward = 1;
        sandbox_run(sandbox, 1.5);
        sandbox_tap(sandbox, &actor->command.jump);
        actor->command.forward = 0;
        sandbox_run(sandbox, 0.6);
        assert_that(!actor->grounded);
        assert_near(xz_length(actor->velocity), 0, 0.01);
    }
}

ENGINE_TEST(brushes_a_ledge_in_a_long_fall_and_is_not_flung_aside) {
    EACH_VARIANT(variant)
        EACH(double, radii, 0.65, 0.75, 0.9) {
            Actor *actor = begin_variant(sandbox, variant, *radii);
            sandbox_add_box(sandbox, pose_at(xyz(0, 5, -5)), xyz(9, 10, 10), 0);
            sandbox_spawn(sandbox, actor, xyz(0, 20, *radii * actor->tuning.radius));
            sandbox_run(sandbox, 4);
            assert_near(actor->feet.y, 0, 0.01);
            assert_between(actor->feet.z, 0, 1.5);
            assert_between(actor->max_tilt, 0, 50);
        }
}

ENGINE_TEST(brushes_a_rounded_edge_in_a_long_fall_and_is_not_flung_aside) {
    EACH_RATE(variant)
        EACH(int, facets, 2, 4, 9)
            EACH(double, offset, 0.12, 0.2, 0.3) {
                Actor *actor = begin_variant(sandbox, variant, *facets + *offset);
                for (int i = 0; i < 2 * *facets; i++) {
                    const double from = (i - *facets) * TREAD_PI / 2 / *facets;
                    const double to = from + TREAD_PI / 2 / *facets;
                    add_strip(sandbox, 0.5 - 0.5 * cos(from), 10 + 0.5 * sin(from),
                              0.5 - 0.5 * cos(to), 10 + 0.5 * sin(to));
                }
                sandbox_spawn(sandbox, actor, xyz(0, 20, *offset));
                sandbox_run(sandbox, 4);
                assert_near(actor->feet.y, 0, 0.01);
                assert_between(actor->feet.z - *offset, 0, 1.5);
            }
}

/* The ceiling is 0.5 m above the character's head where the jump meets it. */
static Actor *begin_under_ceiling(Sandbox *sandbox, const Variant *variant, double degrees,
                                  double distance) {
    Actor *actor = begin_variant(sandbox, variant, degrees);
    const double height = 1.8 * variant->scale + 0.5;
    const double drop = 10 * gradient_of(degrees);
    add_strip(sandbox, distance + 10, height - drop, distance - 10, height + drop);
    sandbox_spawn(sandbox, actor, ZERO);
    return actor;
}

ENGINE_TEST(glides_down_a_sloped_ceiling_that_it_jumps_into) {
    static const double degrees[] = {1, 10, 30};
    static const double kept[] = {0.98, 0.95, 0.5};
    EACH_VARIANT(variant)
        for (size_t i = 0; i < COUNT_OF(degrees); i++) {
            Actor *actor = begin_under_ceiling(sandbox, variant, degrees[i], 3.6);
            actor->command.forward = 1;
            while (actor->feet.z > -3) {
                sandbox_tick(sandbox);
            }
            for (sandbox_tap(sandbox, &actor->command.jump); !actor->grounded;) {
                assert_between(tread_length(actor->velocity), 5 * kept[i], 7);
                assert_between(actor->tilt, 0, 20);
                sandbox_tick(sandbox);
            }
            assert_between(actor->highest, 0.3, 0.6);
        }
}

ENGINE_TEST(lands_where_it_stood_after_a_jump_into_a_sloped_ceiling) {
    EACH_VARIANT(variant)
        EACH(double, degrees, 1, 10, 30) {
            Actor *actor = begin_under_ceiling(sandbox, variant, *degrees, 0);
            assert_between(rise_of_jump(sandbox, actor), 0.3, 0.6);
            assert_vec_near(actor->feet, ZERO, 0.25);
        }
}

/* Jumps while running up ground of this gradient, and asserts that the jump clears the ground.
 * `depth` is the depth of a stair, or tiny for a slope. */
static void jump_uphill(Sandbox *sandbox, Actor *actor, double gradient, double depth,
                        bool sprints) {
    sandbox_spawn(sandbox, actor, ZERO);
    actor->command = (TreadHoverCommand){.forward = 1, .sprint.held = sprints};
    while (actor->feet.z > -7) {
        sandbox_tick(sandbox);
    }
    double clearance = 0;
    sandbox_tap(sandbox, &actor->command.jump);
    for (const double end = sandbox->time + 1; sandbox->time < end; sandbox_tick(sandbox)) {
        const double ground = gradient * depth * ceil((-actor->feet.z - 4) / depth);
        clearance = fmax(clearance, actor->feet.y - ground);
        assert_between(-actor->velocity.z, sprints ? 4 : 2.5, 8.1);
    }
    assert_between(clearance, 0.25, JUMP_HEIGHT);
}

ENGINE_TEST(clears_a_slope_or_stairs_that_it_jumps_up) {
    EACH_VARIANT(variant)
        EACH(int, sprints, 0, 1) {
            EACH(double, degrees, 10, 30, 40) {
                Actor *actor = begin_variant(sandbox, variant, *degrees + *sprints);
                add_slope(sandbox, *degrees, 15);
                jump_uphill(sandbox, actor, gradient_of(*degrees), 1e-6, *sprints);
            }
            Actor *actor = begin_variant(sandbox, variant, *sprints);
            add_stairs(sandbox, 0.18, 0.28, 50);
            jump_uphill(sandbox, actor, 0.18 / 0.28, 0.28, *sprints);
        }
}

ENGINE_TEST(keeps_its_speed_when_it_jumps_onto_stairs_from_before_them) {
    EACH_RATE(variant)
        EACH(double, depth, 0.22, 0.28)
            EACH(double, before, 0.4, 0.7, 1, 1.5, 2) {
                Actor *actor = begin_variant(sandbox, variant, *before + *depth / 100);
                add_stairs(sandbox, 0.18, *depth, 40);
                sandbox_spawn(sandbox, actor, ZERO);
                actor->command = (TreadHoverCommand){.forward = 1, .sprint.held = true};
                while (-actor->feet.z < 4 - *before) {
                    sandbox_tick(sandbox);
                }
                for (sandbox_tap(sandbox, &actor->command.jump); actor->feet.z > -10;) {
                    assert_between(-actor->velocity.z, 4, 8.1);
                    sandbox_tick(sandbox);
                }
            }
}

ENGINE_TEST(jumps_no_higher_over_a_crest_than_on_horizontal_ground) {
    EACH_VARIANT(variant)
        EACH(double, before, 0, 0.3, 1, 2, 3) {
            Actor *actor = begin_variant(sandbox, variant, *before);
            const double crest = add_slope(sandbox, 40, 5);
            sandbox_spawn(sandbox, actor, ZERO);
            actor->command = (TreadHoverCommand){.forward = 1, .sprint.held = true};
            while (-actor->feet.z < crest - *before) {
                sandbox_tick(sandbox);
            }
            rise_of_jump(sandbox, actor);
            assert_between(actor->highest - 5, 0, JUMP_HEIGHT + 0.06);
        }
}

/* The elevator is one kinematic mesh, with a floor at its origin and a ceiling. */
static TreadBodyId add_elevator(Sandbox *sandbox, float height) {
    const float corners[] = {-9, 0,      9, 9, 0,      9,  0, 0,      -9,
                             -9, height, 9, 0, height, -9, 9, height, 9};
    return sandbox_add(sandbox, (Solid){FORM_MESH, corners, 6, .is_driven = true,
                                        .pose = pose_at(sandbox->platform_start)});
}

/* Returns how high a jump rises in a closed elevator. `air_time` receives how long it lasts. */
static double jump_in_elevator(Sandbox *sandbox, const Variant *variant, double speed,
                               double *air_time) {
    Actor *actor = begin_variant(sandbox, variant, speed);
    sandbox->platform_start = xyz(0, 30, 0);
    sandbox->platform = add_elevator(sandbox, (float)(1.8 * variant->scale + 0.6));
    sandbox->platform_velocity = xyz(0, speed, 0);
    sandbox_spawn(sandbox, actor, sandbox->platform_start);
    sandbox_run(sandbox, 2);
    double height = 0;
    for (sandbox_tap(sandbox, &actor->command.jump); !actor->grounded; sandbox_tick(sandbox)) {
        height = fmax(height, actor->feet.y - 30 - speed * sandbox->time);
    }
    *air_time = sandbox->time - 2;
    return height;
}

ENGINE_TEST(jumps_in_a_closed_elevator_as_in_one_at_rest) {
    EACH_VARIANT(variant) {
        double still_time = 0;
        const double still_height = jump_in_elevator(sandbox, variant, 0, &still_time);
        EACH(double, speed, -5, -2, 2, 5) {
            double time = 0;
            /* An engine may put the ceiling a tick ahead of the character. */
            assert_near(jump_in_elevator(sandbox, variant, *speed, &time), still_height,
                        0.01 + fabs(*speed) / variant->hz);
            assert_near(time, still_time, 0.05 + 2 / variant->hz);
        }
    }
}
