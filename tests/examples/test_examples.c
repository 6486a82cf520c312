/* The small examples must succeed, and print the outcome that their code describes. */
#include "physics.h"
#include "support/program/program.h"

TEST(hello_ends_on_its_platform) {
    assert_string_equal(output_of("hello"), "The player ends up at 0.00, 0.80, -9.69\n");
}

TEST(the_dodge_roll_goes_exactly_as_far_as_its_animation) {
    assert_string_equal(output_of("dodge_roll"), "The roll went 3.000 m\n");
}

TEST(the_ground_pound_slams_and_a_buffered_press_bounces) {
    assert_string_equal(output_of("ground_pound"),
                        "Pounded body 7 at 20 m/s\nThe bounce rose 2.3 m\n");
}

TEST(chasers_all_come_round_the_wall) {
    assert_string_equal(output_of("chasers"), "6 of 6 chasers have caught up\n");
}

TEST(lap_takes_between_10_and_20_seconds) {
    assert_between(number_after(output_of("lap"), "took"), 10, 19.9);
}

TEST(xr_rig_ends_where_its_input_leads) {
    assert_contains(output_of("xr_rig"), "3.19, 1.70, -3.79");
}

/* Each engine's example prints how far along -Z its player, or the crate that it pushed, has gone.
 */
static void check_engine_example(const char *engine) {
    if (!physics_is_built(engine)) {
        skip_test("%s is not installed", engine);
    }
    const char *text = output_of("on_%s", engine);
    assert_contains(text, "no error");
    assert_between(number_after(text, "z ="), -9.9, -4);
}

TEST(on_bullet_moves_forward) { check_engine_example("bullet"); }
TEST(on_box3d_moves_forward) { check_engine_example("box3d"); }
TEST(on_jolt_moves_forward) { check_engine_example("jolt"); }
