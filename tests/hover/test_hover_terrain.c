/* Tests the hover character at steep faces, steps, crests and creases, in every engine. */
#include "variants.h"

static const TreadVec3 ZERO = {0, 0, 0};

ENGINE_TEST(stands_still_against_a_steep_face_and_can_jump) {
    EACH_VARIANT(variant)
        EACH(double, degrees, 47, 50, 60, 70, 85) {
            Actor *actor = begin_variant(sandbox, variant, *degrees);
            add_slope(sandbox, *degrees, 20);
            sandbox_spawn(sandbox, actor, ZERO);
            actor->command = (TreadHoverCommand){.forward = 1, .sprint.held = true};
            sandbox_run(sandbox, 2);
            assert_stands_still(sandbox, actor);
            assert_between(actor->highest, -0.01, 0.05);
            assert_between(actor->max_tilt, 0, 15);
            assert_near(rise_of_jump(sandbox, actor), JUMP_HEIGHT, 0.06);
            sandbox_run(sandbox, 1);
            assert_that(actor->grounded);
        }
}

/* Walks up to a face that is too steep, and asserts that the character then stands still. */
static void walk_to_a_stand(Sandbox *sandbox, Actor *actor) {
    sandbox_spawn(sandbox, actor, xyz(0, 0, -3));
    actor->command.forward = 1;
    sandbox_run(sandbox, 3);
    assert_stands_still(sandbox, actor);
}

ENGINE_TEST(stands_still_against_a_steep_face_that_it_reaches_from_a_slope) {
    EACH_RATE(variant)
        EACH(double, slope, 20, 40, 44)
            EACH(double, face, 47, 60, 80) {
                Actor *actor = begin_variant(sandbox, variant, *slope + *face / 100);
                const double foot = 2 * gradient_of(*slope);
                add_strip(sandbox, 4, 0, 6, foot);
                add_strip(sandbox, 6, foot, 6 + 5 / gradient_of(*face), foot + 5);
                walk_to_a_stand(sandbox, actor);
                assert_near(actor->feet.y, foot, 0.4);
            }
}

ENGINE_TEST(stands_still_where_a_quarter_pipe_becomes_too_steep) {
    EACH_RATE(variant)
        EACH(int, facets, 8, 15, 40) {
            Actor *actor = begin_variant(sandbox, variant, *facets);
            for (int i = 0; i < *facets; i++) {
                const double from = i * TREAD_PI / 2 / *facets;
                const double to = from + TREAD_PI / 2 / *facets;
                add_strip(sandbox, 4 + 6 * sin(from), 6 - 6 * cos(from), 4 + 6 * sin(to),
                          6 - 6 * cos(to));
            }
            walk_to_a_stand(sandbox, actor);
            assert_near(actor->feet.y, 6 - 6 * cos(TREAD_PI / 4), 0.5);
        }
}

ENGINE_TEST(runs_along_the_foot_of_a_steep_face_or_a_wall) {
    EACH_VARIANT(variant)
        EACH(double, degrees, 50, 70, 90) {
            Actor *actor = begin_variant(sandbox, variant, *degrees);
            add_slope(sandbox, *degrees, 20);
            sandbox_spawn(sandbox, actor, xyz(8, 0, -3));
            actor->command = (TreadHoverCommand){.forward = 1, .yaw = 60 * TREAD_DEGREES};
            for (sandbox_run(sandbox, 1.5); sandbox->time < 3; sandbox_tick(sandbox)) {
                assert_that(actor->grounded);
                assert_between(-actor->velocity.x, 4.3, 5);
            }
            assert_between(actor->highest, -0.01, 0.05);
        }
}

ENGINE_TEST(gains_no_height_by_jumping_at_a_steep_face) {
    EACH_VARIANT(variant)
        EACH(double, degrees, 47, 60) {
            Actor *actor = begin_variant(sandbox, variant, *degrees);
            add_slope(sandbox, *degrees, 20);
            sandbox_spawn(sandbox, actor, xyz(0, 0, 2));
            actor->command = (TreadHoverCommand){.forward = 1, .sprint.held = true};
            for (sandbox_run(sandbox, 0.6); sandbox->time < 4; sandbox_run(sandbox, 0.1)) {
                sandbox_tap(sandbox, &actor->command.jump);
            }
            assert_between(actor->highest, 0.9, JUMP_HEIGHT + 0.06);
        }
}

ENGINE_TEST(comes_down_a_steep_face_that_it_pushes_at) {
    EACH_VARIANT(variant)
        EACH(double, degrees, 47, 60, 80) {
            Actor *actor = begin_variant(sandbox, variant, *degrees);
            add_slope(sandbox, *degrees, 20);
            sandbox_spawn(sandbox, actor, xyz(0, 5, -3.4 - 5 / gradient_of(*degrees)));
            actor->command.forward = 1;
            sandbox_run(sandbox, 3);
            assert_that(actor->grounded);
            assert_near(actor->feet.y, 0, 0.01);
        }
}

ENGINE_TEST(slides_as_fast_as_the_height_lost_allows_and_stops_near_the_foot) {
    EACH_VARIANT(variant)
        EACH(double, degrees, 47, 55, 70) {
            Actor *actor = begin_variant(sandbox, variant, *degrees);
            add_slope(sandbox, *degrees, 20);
            sandbox_spawn(sandbox, actor, xyz(0, 15, -3.6 - 15 / gradient_of(*degrees)));
            double top_speed = 0;
            while (!actor->grounded && sandbox->time < 3) {
                top_speed = fmax(top_speed, tread_length(actor->velocity));
                assert_between(top_speed, 0, sqrt(2 * 9.8 * fmax(15 - actor->feet.y, 0)) + 0.2);
                sandbox_tick(sandbox);
            }
            assert_between(top_speed, 15, 17.2);
            sandbox_run(sandbox, 2);
            assert_stands_still(sandbox, actor);
            assert_between(actor->feet.z + 4, 0, 2.25);
        }
}

/* Adds a pit with four sides, whose lowest point is 1 m above the origin, in a horizontal top. */
static void add_pit(Sandbox *sandbox, double degrees, double depth) {
    const double half = depth / gradient_of(degrees);
    for (int side = 0; side < 4; side++) {
        const TreadQuat turn = rotation_about(xyz(0, 1, 0), 90.0 * side);
        const TreadVec3 left = tread_rotate(turn, xyz(-half, 1 + depth, -half));
        const TreadVec3 right = tread_rotate(turn, xyz(half, 1 + depth, -half));
        sandbox_add_mesh(sandbox, (TreadVec3[]){xyz(0, 1, 0), right, left}, 3);
        add_quad(sandbox, left, right, tread_rotate(turn, xyz(30, 1 + depth, -30)),
                 tread_rotate(turn, xyz(-30, 1 + depth, -30)));
    }
}

ENGINE_TEST(stands_in_a_pit_with_steep_sides_and_jumps_out) {
    EACH_VARIANT(variant)
        EACH(double, degrees, 50, 60, 70)
            EACH(double, yaw, 0, 45) {
                Actor *actor = begin_variant(sandbox, variant, *degrees + *yaw / 100);
                const double depth = 0.6 + actor->tuning.radius / cos(*degrees * TREAD_DEGREES) -
                                     actor->tuning.radius;
                add_pit(sandbox, *degrees, depth);
                sandbox_spawn(sandbox, actor, xyz(0.1, 1 + depth, 0.05));
                sandbox_run(sandbox, 2);
                assert_stands_still(sandbox, actor);
                assert_between(actor->feet.y, 0.99, 1 + depth - 0.5);
                actor->command = (TreadHoverCommand){.forward = 1, .yaw = *yaw * TREAD_DEGREES};
                sandbox_run(sandbox, 0.5);
                sandbox_tap(sandbox, &actor->command.jump);
                sandbox_run(sandbox, 1.5);
                assert_near(actor->feet.y, 1 + depth, 0.01);
            }
}

ENGINE_TEST(stands_on_a_slot_that_its_capsule_cannot_pass_and_walks_off) {
    EACH_VARIANT(variant)
        EACH(double, radii, 1.1, 1.3, 1.6, 1.95) {
            Actor *actor = begin_variant(sandbox, variant, *radii);
            EACH(double, side, -1, 1) {
                sandbox_add_box(sandbox,
                                pose_at(xyz(0, 2, *side * (5 + *radii * actor->tuning.radius / 2))),
                                xyz(9, 4, 10), 0);
            }
            sandbox_spawn(sandbox, actor, xyz(0, 4.2, 0.005));
            sandbox_run(sandbox, 2);
            assert_stands_still(sandbox, actor);
            actor->command.forward = 1;
            sandbox_run(sandbox, 1);
            assert_near(actor->feet.y, 4, 0.01);
            assert_between(actor->feet.z, -5, -3);
        }
}

ENGINE_TEST(walks_up_a_gully_at_full_speed) {
    EACH_VARIANT(variant)
        EACH(double, bend, 0.5, 15, 35)
            EACH(double, width, 1.5, 0.5) {
                Actor *actor = begin_variant(sandbox, variant, *bend + *width / 100);
                const TreadVec3 line[] = {
                    {0, 1, 3}, {0, 1, -4}, {0, 1 + 20 * gradient_of(*bend), -24}};
                const TreadVec3 left = {-2 * *width, 4, 0};
                const TreadVec3 right = {2 * *width, 4, 0};
                for (const TreadVec3 *p = line; p < line + 2; p++) {
                    add_quad(sandbox, p[0], tread_add(p[0], right), tread_add(p[1], right), p[1]);
                    add_quad(sandbox, p[0], p[1], tread_add(p[1], left), tread_add(p[0], left));
                }
                sandbox_spawn(sandbox, actor, xyz(0, 3, 0));
                sandbox_run(sandbox, 1.5);
                actor->command.forward = 1;
                for (sandbox_run(sandbox, 0.3); sandbox->time < 4.5; sandbox_tick(sandbox)) {
                    assert_that(actor->grounded);
                    assert_between(tread_length(actor->velocity), 4.5, 8);
                }
                assert_between(actor->feet.z, -15, -13.5);
            }
}

ENGINE_TEST(is_stopped_upright_by_a_block_above_its_step_limit) {
    EACH_VARIANT(variant)
        EACH(double, height, 0.55, 0.7, 0.8, 1.1, 1.7)
            EACH(double, yaw, 0, 40) {
                Actor *actor = begin_variant(sandbox, variant, *height + *yaw);
                sandbox_add_box(sandbox, pose_at(xyz(0, 0, -14)),
                                xyz(90, 2 * *height * variant->scale, 20), 0);
                sandbox_spawn(sandbox, actor, ZERO);
                actor->command = (TreadHoverCommand){
                    .forward = 1, .yaw = *yaw * TREAD_DEGREES, .sprint.held = true};
                sandbox_run(sandbox, 2);
                assert_between(actor->feet.z, -4, -4 + actor->tuning.radius + 0.02);
                assert_between(actor->highest, -0.01, 0.05);
                assert_between(actor->max_tilt, 0, 15);
                assert_between(actor->tilt, 0, 2);
            }
}

ENGINE_TEST(stays_upright_while_it_pushes_a_low_crate_that_cannot_move) {
    EACH_VARIANT(variant)
        EACH(double, height, 0.7, 0.8, 1) {
            Actor *actor = begin_variant(sandbox, variant, *height);
            sandbox_add_box(sandbox, pose_at(xyz(0, *height * variant->scale / 2, -5)),
                            xyz(3, *height * variant->scale, 2), 5000);
            sandbox_spawn(sandbox, actor, ZERO);
            actor->command.forward = 1;
            sandbox_run(sandbox, 3);
            assert_between(actor->feet.z, -4, -3.3);
            assert_between(actor->highest, -0.01, 0.2);
            assert_between(actor->max_tilt, 0, 20);
        }
}

ENGINE_TEST(walks_up_a_step_within_its_step_limit) {
    EACH_VARIANT(variant)
        EACH(double, height, 0.2, 0.4, 0.5)
            EACH(double, stick, 0.2, 1) {
                Actor *actor = begin_variant(sandbox, variant, *height + 10 * *stick);
                add_stairs(sandbox, *height * variant->scale, 1, 1);
                sandbox_spawn(sandbox, actor, xyz(0, 0, -3));
                actor->command.forward = *stick;
                sandbox_run(sandbox, 2);
                assert_near(actor->feet.y, *height * variant->scale, 0.01);
                assert_between(actor->highest, 0, *height * variant->scale + 0.2);
            }
}

ENGINE_TEST(climbs_steep_stairs_and_no_wall_of_courses) {
    EACH_VARIANT(variant)
        EACH(double, depth, 0.02, 0.06, 0.08, 0.1, 0.15)
            EACH(double, rise, 0.15, 0.25) {
                Actor *actor = begin_variant(sandbox, variant, *depth + 100 * *rise);
                add_stairs(sandbox, *rise, *depth, 10);
                sandbox_spawn(sandbox, actor, xyz(0, 0, -2));
                actor->command.forward = 1;
                sandbox_run(sandbox, 3);
                assert_near(actor->feet.y, *depth > 0.07 ? 10 * *rise : 0, 0.01);
                assert_between(actor->highest, -0.01, *depth > 0.07 ? 10 * *rise + 0.3 : 0.3);
            }
}

ENGINE_TEST(climbs_shallow_treads_with_any_riser_within_its_step_limit) {
    EACH_RATE(variant)
        EACH(double, depth, 0.06, 0.08, 0.1, 0.15)
            EACH(double, rise, 0.3, 0.34, 0.42, 0.5) {
                Actor *actor = begin_variant(sandbox, variant, *depth + 100 * *rise);
                add_stairs(sandbox, *rise, *depth, 6);
                sandbox_spawn(sandbox, actor, xyz(0, 0, -2.5));
                actor->command.forward = 1;
                sandbox_run(sandbox, 3);
                assert_near(actor->feet.y, *depth > 0.07 ? 6 * *rise : 0, 0.01);
                assert_between(actor->highest, -0.01, *depth > 0.07 ? 6 * *rise + 0.3 : 0.3);
            }
}

ENGINE_TEST(climbs_no_stairs_whose_first_riser_is_above_its_step_limit) {
    EACH_RATE(variant) {
        Actor *actor = begin_variant(sandbox, variant, 0);
        sandbox_add_box(sandbox, pose_at(xyz(0, 0, -9)), xyz(9, 2 * 0.55, 10), 0);
        sandbox_add_box(sandbox, pose_at(xyz(0, 0, -9.08)), xyz(9, 2 * 0.75, 10), 0);
        sandbox_spawn(sandbox, actor, ZERO);
        actor->command.forward = 1;
        sandbox_run(sandbox, 2);
        assert_between(actor->highest, -0.01, 0.05);
    }
}

ENGINE_TEST(is_not_launched_by_a_crest) {
    EACH_VARIANT(variant)
        EACH(double, degrees, 20, 35, 44)
            EACH(double, beyond, 0, -35, -89) {
                Actor *actor = begin_variant(sandbox, variant, *degrees + *beyond / 100);
                const double crest = 4 + 3 / gradient_of(*degrees);
                add_strip(sandbox, 4, 0, crest, 3);
                add_strip(sandbox, crest, 3, crest + 20 * cos(*beyond * TREAD_DEGREES),
                          3 + 20 * sin(*beyond * TREAD_DEGREES));
                sandbox_spawn(sandbox, actor, ZERO);
                actor->command = (TreadHoverCommand){.forward = 1, .sprint.held = true};
                sandbox_run(sandbox, 2.5);
                assert_between(actor->feet.z, -20, -18);
                assert_between(actor->highest, 2.8, 3.5);
            }
}

ENGINE_TEST(is_stopped_upright_where_a_slope_rises_to_a_ceiling) {
    EACH_VARIANT(variant)
        EACH(double, degrees, 10, 25, 40) {
            Actor *actor = begin_variant(sandbox, variant, *degrees);
            add_slope(sandbox, *degrees, 5);
            add_strip(sandbox, 30, 3 * variant->scale, 0, 3 * variant->scale);
            sandbox_spawn(sandbox, actor, ZERO);
            actor->command = (TreadHoverCommand){.forward = 1, .sprint.held = true};
            sandbox_run(sandbox, 3);
            assert_stands_still(sandbox, actor);
            assert_between(actor->max_tilt, 0, 20);
        }
}

ENGINE_TEST(stays_where_it_crouches_on_a_slope) {
    EACH_VARIANT(variant) {
        Actor *actor = begin_variant(sandbox, variant, 0);
        add_slope(sandbox, 44, 5);
        sandbox_spawn(sandbox, actor, xyz(0, 2.3, -6));
        actor->command.crouch.held = true;
        sandbox_run(sandbox, 1.5);
        assert_stands_still(sandbox, actor);
    }
}

ENGINE_TEST(crouches_up_stairs) {
    EACH_VARIANT(variant) {
        Actor *actor = begin_variant(sandbox, variant, 0);
        add_stairs(sandbox, 0.18, 0.28, 10);
        sandbox_spawn(sandbox, actor, xyz(0, 0, -3));
        actor->command = (TreadHoverCommand){.forward = 1, .crouch.held = true};
        sandbox_run(sandbox, 3);
        assert_near(actor->feet.y, 1.8, 0.01);
        assert_between(actor->max_tilt, 0, 20);
    }
}

ENGINE_TEST(is_stopped_by_the_back_of_a_mesh) {
    EACH_VARIANT(variant) {
        Actor *actor = begin_variant(sandbox, variant, 0);
        add_strip(sandbox, 4, 5, 4, 0);
        sandbox_spawn(sandbox, actor, ZERO);
        actor->command = (TreadHoverCommand){.forward = 1, .sprint.held = true};
        sandbox_run(sandbox, 2);
        assert_near(actor->feet.z, -4 + actor->tuning.radius + 0.01, 0.01);
    }
}

ENGINE_TEST(stays_on_a_ledge_while_an_elevator_brushes_past) {
    EACH_VARIANT(variant)
        EACH(double, radii, 0.55, 0.7, 0.9) {
            Actor *actor = begin_variant(sandbox, variant, *radii);
            sandbox_add_box(sandbox, pose_at(xyz(0, 1, 7)), xyz(9, 2, 10), 0);
            sandbox->platform = sandbox_add_box(sandbox, pose_at(ZERO), xyz(4, 0.3, 3.98), -1);
            sandbox->platform_velocity = xyz(0, 2, 0);
            sandbox_spawn(sandbox, actor, xyz(0, 2, 1.99 + *radii * actor->tuning.radius));
            sandbox_run(sandbox, 4);
            assert_near(actor->feet.y, 2, 0.01);
            assert_between(actor->highest, 2 - 1e-6, 2.1);
            assert_between(actor->feet.z, 2, 3);
        }
}

ENGINE_TEST(is_only_nudged_by_a_fast_elevator_that_brushes_it) {
    EACH_RATE(variant)
        EACH(double, speed, 4, 8)
            EACH(double, start, -1, -1.1, -1.2) {
                Actor *actor = begin_variant(sandbox, variant, *speed - *start / 10);
                sandbox_add_box(sandbox, pose_at(xyz(0, 1, 7)), xyz(9, 2, 10), 0);
                sandbox->platform_start = xyz(0, *start, 0);
                sandbox->platform = sandbox_add_box(sandbox, pose_at(sandbox->platform_start),
                                                    xyz(4, 0.2, 3.98), -1);
                sandbox->platform_velocity = xyz(0, *speed, 0);
                sandbox_spawn(sandbox, actor, xyz(0, 2, 2.31));
                sandbox_run(sandbox, 2);
                assert_between(actor->highest, 1.99, 2.1);
                /* The first 8 cm take the capsule out of the elevator's way. */
                assert_between(actor->feet.z - 2.31, 0, 0.18);
            }
}

/* Returns the widest gap that the character walks across, from a ledge this far along -Z. */
static double widest_gap(Sandbox *sandbox, const Variant *variant, double ledge) {
    double crossed = 1.5;
    double missed = 2.3;
    while (missed - crossed > 0.01) {
        const double width = (crossed + missed) / 2;
        Actor *actor = begin_variant(sandbox, variant, width);
        sandbox_add_box(sandbox, pose_at(xyz(0, 2, 5 - ledge)), xyz(9, 4, 10), 0);
        sandbox_add_box(sandbox, pose_at(xyz(0, 2, -5 - ledge - width)), xyz(9, 4, 10), 0);
        sandbox_spawn(sandbox, actor, xyz(0, 4, 0));
        actor->command.forward = 1;
        sandbox_run(sandbox, 1.5);
        *(actor->feet.y > 3.9 ? &crossed : &missed) = width;
    }
    return crossed;
}

ENGINE_TEST(crosses_the_same_gap_at_every_tick_rate) {
    EACH(double, ledge, 2.03, 2.11) {
        double narrowest = HUGE_VAL;
        double widest = 0;
        EACH_RATE(variant) {
            const double width = widest_gap(sandbox, variant, *ledge);
            narrowest = fmin(narrowest, width);
            widest = fmax(widest, width);
        }
        assert_between(narrowest, 1.7, 2);
        assert_between(widest - narrowest, 0, 0.1);
    }
}
