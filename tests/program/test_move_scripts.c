/* Tests the script words `drive` and `rope`, and the trace's gaits and landing speed. */
#include "support/program/program.h"

static const char *trace_of(const char *script) {
    write_text("floor.obj", FLOOR_OBJ);
    write_text("s.txt", script);
    return output_of("tread sim floor.obj --script s.txt");
}

static double distance_to_anchor(const char *trace, int row) {
    return hypot(trace_number(trace, row, "x"), trace_number(trace, row, "y") + 0.9 - 10);
}

TEST(drive_holds_a_velocity_in_the_world_until_it_is_off) {
    const char *trace = trace_of("preset action\nspawn 0,0,0\nyaw 70\n0 forward=1 drive 3,-1.5\n"
                                 "1 forward=0 drive off\n2 end\n");
    assert_near(trace_number(trace, 60, "x"), 3, 1e-6);
    assert_near(trace_number(trace, 60, "z"), -1.5, 1e-6);
    assert_string_equal(trace_cell(trace, 60, "gait"), "driven");
    assert_string_equal(trace_cell(trace, 61, "gait"), "walking");
    assert_near(trace_number(trace, -1, "vx"), 0, 0);
}

TEST(a_rope_is_as_long_as_its_anchor_is_far_and_can_be_reeled_and_let_go) {
    const char *trace = trace_of("set walker.reel_speed=1\nspawn 3,5.1,0\n0 rope 0,10,0\n2 "
                                 "rope_length=3\n5 rope off\n8 end\n");
    assert_near(distance_to_anchor(trace, 100), 5, 1e-3);
    assert_string_equal(trace_cell(trace, 100, "gait"), "swinging");
    assert_near(distance_to_anchor(trace, 300), 3, 1e-3);
    assert_near(trace_number(trace, 301, "vx"), trace_number(trace, 300, "vx"), 0.2);
    assert_near(trace_number(trace, -1, "grounded"), 1, 0);
}

TEST(the_landing_speed_shows_only_in_the_tick_that_lands) {
    trace_of("spawn 0,5,0\n2 end\n");
    const char *rows =
        output_of("tread sim floor.obj --script s.txt | awk -F, 'NR == 1 || $14 != 0'");
    assert_int_equal(count_occurrences(rows, "\n"), 2);
    assert_string_equal(trace_cell(rows, 0, "events"), "land");
    assert_near(trace_number(rows, 0, "land_speed"), 9.9, 0.099);
}

TEST(a_slide_a_glide_and_a_flight_have_their_gaits) {
    const char *trace = trace_of("preset action\nset walker.glide_speed=2\nspawn 0,0,0\n"
                                 "0 forward=1 sprint=1\n1 crouch=1\n1.5 crouch=0 jump=1\n"
                                 "2.2 set walker.fly=1\n3 end\n");
    assert_string_equal(trace_cell(trace, 80, "gait"), "sliding");
    assert_string_equal(trace_cell(trace, 130, "gait"), "gliding");
    assert_string_equal(trace_cell(trace, -1, "gait"), "flying");
}

TEST(a_replay_records_drives_and_ropes_that_give_the_same_trace) {
    trace_of("spawn 0,0,0\n0 drive 0.1,2\n0.5 drive off rope 1,6,0.3\n0.6 rope_length=3.3\n"
             "1.5 rope off\n2 end\n");
    output_of(PLAY_ENVIRONMENT
              "SDL_VIDEODRIVER=offscreen tread play floor.obj --replay s.txt --fast "
              "--record again.txt && tread sim floor.obj --script s.txt > t.csv && "
              "tread sim floor.obj --script again.txt | cmp - t.csv");
}

TEST(a_bad_drive_or_rope_is_refused_with_its_line) {
    static const char *const cases[][2] = {
        {"drive", "X,Z"},         {"drive 1,2,3", "X,Z"},       {"drive 2000,0", "1,000"},
        {"drive nan,0", "drive"}, {"rope 1,2", "rope"},         {"rope_length=0", "rope_length"},
        {"driev 1,2", "drive"},   {"rope_length=2", "no rope"}, {"rope 0,5000,0", "1,000"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        describe_case("%s", cases[i][0]);
        assert_refused(shell("printf '# A comment\\n0 %s\\n1 end\\n' > s.txt && "
                             "tread sim --script s.txt > trace.csv",
                             cases[i][0]),
                       "line 2", cases[i][1]);
    }
    write_text("s.txt", "body car\n0 drive 1,0\n1 end\n");
    assert_refused(shell("tread sim --script s.txt"), "line 2", "'drive'");
}

TEST(the_help_names_the_script_words_the_gaits_and_the_preset) {
    const char *help = output_of("tread sim --help");
    EACH(const char *, word, "drive X,Z", "rope X,Y,Z", "rope_length", "land_speed", "wall_running",
         "driven", "action", "parkour") {
        assert_contains(help, *word);
    }
}
