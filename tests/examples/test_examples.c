/* The small examples must succeed, and print the outcome that their code describes. */
#include "physics.h"
#include "support/program/program.h"

TEST(hello_ends_on_its_platform) {
    assert_string_equal(output_of("hello"), "The player ends up at 0.00, 0.80, -9.69\n");
}

TEST(wall_jump_climbs_its_shaft) {
    const char *text = output_of("wall_jump");
    assert_between((double)count_occurrences(text, "kicked off"), 4, 9);
    assert_between(number_after(strrchr(text, 'k') - 3, "off at"), 6, 15);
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
