/* Tests `tread play`, both in a real window under Xvfb and offscreen. */
#include "support/program/picture.h"
#include "support/program/program.h"

#include <stdio.h>

#define OFFSCREEN PLAY_ENVIRONMENT "SDL_VIDEODRIVER=offscreen tread play "

#define MAX_MARKS 8

/* The trace of one of drive.sh's scenarios, and the rows that the scenario marked. */
typedef struct ScenarioRun {
    const char *trace;
    int marks[MAX_MARKS];
} ScenarioRun;

static void run_drive(const char *scenario, const char *size) {
    require_xvfb();
    write_text("floor.obj", FLOOR_OBJ);
    write_text("high.obj", "v -100 7 -100\nv 100 7 -100\nv 0 7 100\nf 3 2 1\n");
    output_of(ON_XVFB "'%s/tests/window/drive.sh' '%s' %s %s", SOURCE_DIR, VIRTUAL_PAD, size,
              scenario);
}

static ScenarioRun run_scenario(const char *scenario, const char *size) {
    run_drive(scenario, size);
    const char *marks = output_of("cat marks.txt");
    ScenarioRun result = {0};
    for (int i = 0; i < MAX_MARKS; i++) {
        char *end = NULL;
        result.marks[i] = (int)strtol(marks, &end, 10);
        marks = end;
    }
    result.trace = output_of("cat trace.csv");
    return result;
}

static double at_mark(const ScenarioRun *run, int mark, const char *column) {
    return trace_number(run->trace, run->marks[mark], column);
}
static double speed_at_mark(const ScenarioRun *run, int mark) {
    return hypot(at_mark(run, mark, "vx"), at_mark(run, mark, "vz"));
}

LONG_TEST(real_keys_and_mouse_move_the_player_and_the_recording_replays) {
    EACH(char *, size, "160x120", "480x200") {
        const ScenarioRun run = run_scenario("keyboard_and_mouse", *size);
        assert_near(at_mark(&run, 0, "vz"), -5, 0);
        assert_near(at_mark(&run, 1, "vz"), -8, 0);
        assert_near(at_mark(&run, 2, "vz"), -2.5, 0);
        assert_near(at_mark(&run, 2, "height"), 1, 0);
        /* The mouse was not yet captured, so its motion did not turn the look. */
        assert_near(at_mark(&run, 3, "yaw"), 0, 0);
        assert_int_equal(count_occurrences(run.trace, "jump"), 1);
        assert_near(at_mark(&run, 4, "yaw"), -0.2 / TREAD_DEGREES, 1e-6);
        /* Escape released the mouse, so its later motion did not turn the look. */
        assert_near(at_mark(&run, 5, "yaw"), -0.2 / TREAD_DEGREES, 1e-6);
        assert_that(at_mark(&run, 6, "x") > 0.1);
        /* W is down, but the window has lost focus. */
        assert_near(speed_at_mark(&run, 6), 0, 0);
        output_of("tread sim floor.obj --script run.txt | cmp - trace.csv");
    }
}

LONG_TEST(a_gamepad_that_is_plugged_in_takes_over_from_the_autopilot) {
    const ScenarioRun run = run_scenario("gamepad", "160x120");
    assert_between(speed_at_mark(&run, 0), 0.01, 5.001);
    assert_int_equal(count_occurrences(run.trace, "jump"), 1);
    assert_near(speed_at_mark(&run, 1), 0, 0);
    /* The stick is inside the dead zone. */
    assert_near(speed_at_mark(&run, 2), 0, 0);
    assert_near(speed_at_mark(&run, 3), 2.5, 0.001);
    assert_that(at_mark(&run, 4, "yaw") != at_mark(&run, 3, "yaw"));
    assert_near(speed_at_mark(&run, 5), 0, 0);
    assert_near(trace_number(run.trace, -1, "yaw"), at_mark(&run, 5, "yaw"), 0);
    output_of("tread sim floor.obj --script run.txt | cmp - trace.csv");
}

LONG_TEST(a_saved_tuning_or_a_dropped_level_takes_effect_and_a_bad_one_does_not) {
    const ScenarioRun run = run_scenario("tuning_and_drops", "160x120");
    assert_near(at_mark(&run, 0, "vz"), -3, 0);
    for (int mark = 1; mark <= 4; mark++) {
        assert_near(at_mark(&run, mark, "vz"), -2, 0);
        assert_near(at_mark(&run, mark, "y"), mark < 4 ? 0 : 7, 0.002);
    }
    const char *messages = output_of("cat messages.txt");
    assert_contains(messages, "tuning.ini: line 2: walker.walk_speed: 'fast'");
    assert_contains(messages, "none.obj: cannot open");
}

LONG_TEST(real_keys_walk_the_head_about_the_room_and_work_the_rig) {
    const ScenarioRun run = run_scenario("headset", "160x120");
    /* The head stops at the edge of the play area. */
    assert_near(at_mark(&run, 0, "z"), -1.5, 1e-6);
    assert_near(at_mark(&run, 1, "yaw"), -30, 1e-6);
    assert_near(speed_at_mark(&run, 2), 2, 1e-5);
    /* W is down, but tracking is lost. */
    assert_near(speed_at_mark(&run, 3), 0, 0);
    assert_between(at_mark(&run, 4, "z") - at_mark(&run, 5, "z"), 3, 5);
    assert_int_equal(count_occurrences(run.trace, "snap_turn"), 1);
    assert_int_equal(count_occurrences(run.trace, "teleport"), 1);
    output_of("tread sim floor.obj --script run.txt | cmp - trace.csv");
}

/* The window's title names the level and the body.  */
LONG_TEST(a_key_goes_through_the_demos_or_through_the_bodies_on_a_level_file) {
    run_drive("next", "160x120");
    assert_string_equal(output_of("cat titles.txt"),
                        "parkour, walker\ncircuit, car\ncargo, hover\npark, walker\npark, xr\n"
                        "parkour, walker\n"
                        "floor.obj, walker\nfloor.obj, xr\nfloor.obj, car\nfloor.obj, walker\n");
    assert_contains(output_of("cat messages.txt"), "the hover body needs a physics engine");
}

LONG_TEST(the_autopilot_clears_the_park_and_loops_the_lane_and_its_recording_replays) {
    EACH(int, hz, 30, 60, 144) {
        const char *trace = output_of(OFFSCREEN "--autopilot --fast --seconds 70 --hz %d --record "
                                                "run.txt --trace trace.csv && cat trace.csv",
                                      *hz);
        assert_near(trace_number(trace, -1, "tick"), 70 * *hz, 0);
        assert_int_equal(count_occurrences(trace, "hit"), 0);
        assert_between(trace_number(trace, -1, "x"), -114.5, -84);
        assert_between((double)count_occurrences(output_of("cat run.txt"), "shift 30,0,0"), 3, 5);
        output_of("tread sim --script run.txt | cmp - trace.csv");
        output_of(OFFSCREEN "--replay run.txt --fast --trace again.csv --record again.txt && cmp "
                            "again.csv trace.csv && cmp again.txt run.txt");
    }
}

TEST(the_autopilot_follows_a_route_in_the_level_in_order_of_number) {
    write_text("route.obj", FLOOR_OBJ "v 9 0 0\nv 9 0 -9\nv 0 0 -9\no route-10\nf 5 5 5\no "
                                      "route-2\nf 6 6 6\no Route-1.001\nf 7 7 7\n");
    const char *trace = output_of(OFFSCREEN "route.obj --spawn 0,0,0 --autopilot --fast --seconds "
                                            "6 --trace trace.csv && cat trace.csv");
    assert_near(trace_number(trace, 100, "x"), 0, 0.01);
    assert_near(trace_number(trace, 200, "z"), -9, 0.05);
    assert_near(trace_number(trace, 310, "x"), 9, 0.05);
}

static Picture screenshot(const char *options) {
    output_of(OFFSCREEN "--fast --seconds 0 --size 400x600 --screenshot shot.png %s", options);
    const Picture picture = picture_load("shot.png", PICTURE_GREY);
    assert_that(picture.width == 400 && picture.height == 600);
    return picture;
}

/* Returns the fraction of pixels that differ clearly between two screenshots of the park. */
static double difference(const char *first_options, const char *second_options) {
    return screenshot_difference("400x600", first_options, second_options);
}

LONG_TEST(the_picture_is_the_same_at_both_ends_of_the_lanes_loop) {
    EACH(char *, view, "--show ''", "--show orbit") {
        char first[128];
        char second[128];
        snprintf(first, sizeof first, "--yaw 90 --spawn -114.5,0,14 %s", *view);
        snprintf(second, sizeof second, "--yaw 90 --spawn -84.5,0,14 %s", *view);
        assert_between(difference(first, second), 0, 0.002);
    }
    assert_between(difference("--yaw 90 --spawn -114.5,0,14", "--yaw 90 --spawn -86.5,0,14"), 0.01,
                   1);
}

LONG_TEST(the_panel_draws_names_in_other_scripts) {
    const char *const names[] = {"ЖЖЖЖЖЖЖЖЖЖЖЖЖЖ", "гггггггггггггг"};
    int edges[2] = {0};
    for (size_t i = 0; i < 2; i++) {
        char level[256];
        snprintf(level, sizeof level, "o %s\nv -9 0 9\nv 9 0 9\nv 0 0 -9\nf 1 2 3\n", names[i]);
        write_text("named.obj", level);
        Picture picture = screenshot("named.obj --spawn 0,0,0");
        /* The panel is dark against the sky, and as wide as its longest name. */
        for (int x = 0; x < picture.width; x++) {
            edges[i] += picture.pixels[15 * picture.width + x] < 100;
        }
        picture_release(&picture);
    }
    assert_that(edges[1] > 0 && edges[0] > edges[1] + 30);
}

LONG_TEST(each_switch_changes_the_picture) {
    assert_near(difference("--show orbit", "--show orbit"), 0, 0);
    EACH(char *, show, "--show orbit,help", "--show orbit,capsule", "--show orbit,contacts",
         "--show orbit,triangles", "--show ''") {
        assert_between(difference("--show orbit", *show), 1e-4, 1);
    }
}

LONG_TEST(the_hints_cover_little_of_the_view_for_every_body_and_size) {
    EACH(const char *, body, "--preset action", "--body hover", "--body xr", "--body car") {
        EACH(const char *, size, "320x180", "640x360") {
            describe_case("%s at %s", *body, *size);
            const char *view = strstr(*body, "action") || strstr(*body, "hover") ? "orbit" : "";
            char bare[64];
            snprintf(bare, sizeof bare, "%s --show '%s'", *body, view);
            assert_between(screenshot_difference(*size, *body, bare), 0.005,
                           strcmp(*size, "640x360") == 0 ? 0.05 : 0.12);
        }
    }
}

TEST(the_simulated_headset_shows_the_arc_the_vignette_and_the_fade) {
    const struct {
        const char *lines;
        double min, max;
    } cases[] = {{"0 teleport=1\n", 0.001, 0.05},
                 {"set xr.vignette_strength=1\nset xr.walk_speed=0.001\n0 forward=1\n", 0.5, 0.9},
                 {"0.4 teleport=1 head_pitch=-90\n0.48 teleport=0 head_pitch=0\n", 0.9, 1}};
    write_text("still.txt", "body xr\n0.5 end\n");
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        output_of("printf 'body xr\n%s0.5 end\n' > s.txt", cases[i].lines);
        assert_between(difference("--show '' --replay still.txt --seconds 1",
                                  "--show '' --replay s.txt --seconds 1"),
                       cases[i].min, cases[i].max);
    }
}

TEST(bad_input_to_play_is_refused) {
    assert_refused(shell(OFFSCREEN "none.obj"), "none.obj");
    assert_refused(shell(OFFSCREEN "--seconds soon"), "--seconds", "'soon'");
    assert_refused(shell(OFFSCREEN "--size 640"), "--size", "WxH");
    assert_refused(shell(OFFSCREEN "--show all"), "--show", "'all'");
    assert_refused(shell(OFFSCREEN "--replay none.txt"), "none.txt");
    assert_refused(shell(OFFSCREEN "--screenshot none/shot.png"), "none/shot.png");
    assert_refused(shell(OFFSCREEN "--record none/run.txt"), "none/run.txt");
    assert_refused(shell(PLAY_ENVIRONMENT "SDL_VIDEODRIVER=none tread play"),
                   "cannot open a window");
}
