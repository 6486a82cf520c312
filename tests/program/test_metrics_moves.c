/* Tests what `tread metrics` says of the optional moves, against the arithmetic of each. */
#include "support/program/program.h"

/* The default tuning's jump, sprint and capsule. */
#define GRAVITY 9.8
#define JUMP_SPEED 4.5
#define APEX (JUMP_SPEED * JUMP_SPEED / (2 * GRAVITY))
#define RISE_TIME (JUMP_SPEED / GRAVITY)
#define SPRINT 8.0
#define RADIUS 0.4

static double fall_time(double height) { return sqrt(2 * height / GRAVITY); }

/* A jump may leave at the end of coyote time, and the capsule's width spans part of the gap. */
static void assert_gap_is_flown_in(const char *text, const char *name, double seconds) {
    assert_between(number_after(text, name), SPRINT * seconds, SPRINT * (seconds + 0.14) + 1.2);
}

TEST(a_move_that_is_off_has_no_metric) {
    assert_int_equal(count_occurrences(output_of("tread metrics"), "\n"), 9);
    assert_refused(shell("tread metrics --set walker.fly=1"), "walker.fly=0");
}

TEST(a_hang_and_a_tuck_raise_the_highest_ledge_and_widen_the_longest_gap) {
    const char *text = output_of("tread metrics --set walker.hang_reach=2");
    assert_between(number_after(text, "highest_ledge"), APEX + 2 - 0.005, APEX + 2.15);
    assert_gap_is_flown_in(text, "longest_gap_sprinting", RISE_TIME + fall_time(APEX + 2));
    text = output_of("tread metrics --set walker.crouch_tuck=1");
    assert_between(number_after(text, "highest_ledge"), APEX + 0.8, APEX + 0.8 + 0.15);
    assert_gap_is_flown_in(text, "longest_gap_sprinting", RISE_TIME + fall_time(APEX + 0.8));
    assert_near(number_after(text, "jump_height"), APEX, 0.001);
}

TEST(a_glide_and_a_slide_are_measured_and_leave_the_plain_jump_alone) {
    const char *text =
        output_of("tread metrics --set walker.glide_speed=0.5 --set walker.slide_friction=4");
    assert_near(number_after(text, "glide_ratio"), SPRINT / 0.5, 0.001);
    assert_near(number_after(text, "slide_length"), (SPRINT * SPRINT - 2.5 * 2.5) / 8, 0.05);
    assert_near(number_after(text, "air_time"), 2 * RISE_TIME, 1 / 60.0);
    assert_gap_is_flown_in(text, "longest_gap_sprinting", 2 * RISE_TIME);
    assert_between(number_after(text, "longest_gap_with_air_moves"),
                   SPRINT * (RISE_TIME + APEX / 0.5),
                   SPRINT * (RISE_TIME + (APEX + 0.15) / 0.5) + 2);
}

TEST(wall_runs_and_wall_jumps_are_measured) {
    const char *text = output_of("tread metrics --set walker.wall_run_time=1.5");
    assert_gap_is_flown_in(text, "longest_gap_with_wall_run", 1.5 + fall_time(APEX));
    assert_gap_is_flown_in(text, "longest_gap_sprinting", 2 * RISE_TIME);
    text = output_of("tread metrics --set walker.wall_jump_speed=5");
    assert_near(number_after(text, "widest_shaft"), 5 * 2 * RISE_TIME + 2 * RADIUS, 0.1);
    /* At 1 m/s the stick brings the walker back to the wall before the second rise is over. */
    text = output_of("tread metrics --set walker.wall_jump_speed=1");
    assert_between(number_after(text, "highest_ledge_with_wall_jump"), 2 * APEX, 2 * APEX + 0.15);
    assert_between(number_after(text, "highest_ledge"), APEX, APEX + 0.15);
}
