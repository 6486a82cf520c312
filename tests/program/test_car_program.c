/* The program with the car. */
#include "support/program/program.h"

#include <string.h>

#define PLAY                                                                                       \
    PLAY_ENVIRONMENT "SDL_VIDEODRIVER=offscreen tread play --fast --size 160x90 --body car "

static double metric(const char *text, const char *name) {
    assert_contains(text, name);
    return strtod(strstr(text, name) + strlen(name), NULL);
}

TEST(a_car_trace_has_its_signed_speed_and_steers_right_for_a_positive_stick) {
    write_text("floor.obj", FLOOR_OBJ);
    write_text("s.txt", "body car\nspawn 0,0,0\n0 throttle=1\n1 steer=1\n1.5 steer=0 brake=1\n"
                        "4 brake=0 throttle=0 handbrake=1\n5 end\n");
    const char *trace = output_of("tread sim floor.obj --script s.txt");
    assert_contains(trace, "grounded,events,speed,pitch,roll,slide,laps,lap_time\n");
    assert_near(trace_number(trace, 60, "speed"), 5.55, 0.03 * 5.55);
    assert_between(trace_number(trace, 90, "yaw"), -70, -45);
    assert_near(trace_number(trace, 240, "speed"), -3, 1e-6);
    assert_near(trace_number(trace, 300, "speed"), 0, 0);
    assert_near(trace_number(trace, 300, "y"), 0, 0.005);
}

TEST(the_autopilot_races_on_the_circuit_over_its_jump_and_the_recording_replays_exactly) {
    EACH(const char *, preset, "default", "sedan", "drift") {
        describe_case("%s", *preset);
        output_of(PLAY "--preset %s --autopilot --seconds 80 --record run.txt --trace run.csv",
                  *preset);
        output_of("tread sim --script run.txt | cmp - run.csv");
        assert_int_equal(count_occurrences(output_of("cat run.txt"), "respawn"), 0);
        const char *trace = output_of("cat run.csv");
        const double laps = trace_number(trace, -1, "laps");
        assert_that(laps >= 2);
        assert_between(trace_number(trace, -1, "lap_time"), 15, 40);
        /* Off the ground for a quarter of a second or more on each lap. */
        assert_that((double)count_occurrences(output_of("cut -d, -f10 run.csv"), "0") >= 15 * laps);
    }
}

TEST(a_respawn_puts_the_car_back_on_the_route_at_rest) {
    write_text("s.txt",
               "body car\nopponents 0\n0 throttle=1 steer=0.3\n1.5 throttle=0 respawn\n2 end\n");
    const char *trace = output_of("tread sim --script s.txt");
    assert_that(fabs(trace_number(trace, 90, "yaw") - trace_number(trace, 0, "yaw")) > 10);
    assert_near(trace_number(trace, -1, "yaw"), trace_number(trace, 0, "yaw"), 1);
    assert_near(trace_number(trace, -1, "speed"), 0, 0);
}

TEST(metrics_measure_the_reference_figures) {
    const char *text = output_of("tread metrics --body car");
    assert_near(metric(text, "top_speed"), 12.93, 0.03 * 12.93);
    assert_near(metric(text, "stopping_distance_braking"), 6.92, 0.03 * 6.92);
    assert_near(metric(text, "stopping_distance_coasting"), 73.3, 0.03 * 73.3);
    assert_near(metric(text, "turning_radius_slow"), 3.44, 0.03 * 3.44);
    assert_near(metric(text, "turning_radius_fast"), 3.44, 0.03 * 3.44);
    assert_near(metric(text, "highest_kerb"), 0.08, 0.002);
    text = output_of("tread metrics --body car --preset sedan");
    assert_that(metric(text, "top_speed") > 40);
    assert_that(metric(text, "turning_radius_fast") > 10 * metric(text, "turning_radius_slow"));
}

/* A body, and a wheel at each corner. */
#define MODEL_OBJ                                                                                  \
    "o body\nv -1 0.3 -2\nv 1 0.3 -2\nv 0 1.5 2\nf -1 -2 -3\n"                                     \
    "o wheel-front-left\nv -1 0 -1\nv -1 0.6 -1.3\nv -0.8 0.6 -0.7\nf -1 -2 -3\n"                  \
    "o wheel-front-right\nv 1 0 -1\nv 1 0.6 -1.3\nv 0.8 0.6 -0.7\nf -1 -2 -3\n"                    \
    "o wheel-back-left\nv -1 0 1\nv -1 0.6 1.3\nv -0.8 0.6 0.7\nf -1 -2 -3\n"                      \
    "o wheel-back-right\nv 1 0 1\nv 1 0.6 1.3\nv 0.8 0.6 0.7\nf -1 -2 -3\n"

TEST(a_model_is_drawn_and_changes_no_trace) {
    write_text("car.obj", MODEL_OBJ);
    output_of(PLAY "--autopilot --seconds 1 --trace a.csv");
    output_of(PLAY "--autopilot --seconds 1 --trace b.csv --model car.obj --screenshot b.png");
    output_of("cmp a.csv b.csv && test -s b.png");
}

TEST(bad_input_for_the_car_is_refused) {
    write_text("floor.obj", FLOOR_OBJ);
    write_text("s.txt", "1 end\n");
    assert_refused(shell(PLAY "--model none.glb"), "none.glb");
    assert_refused(shell(PLAY "--body walker --model car.obj"), "--model", "--body car");
    assert_refused(shell("tread sim --script s.txt --opponents 2"), "opponents", "--body car");
    assert_refused(shell("tread sim --script s.txt --body car --opponents 2.5"), "whole number");
    assert_refused(shell("tread sim floor.obj --script s.txt --body car --opponents 2"), "route-1");
    write_text("s.txt", "body car\n0 forward=1\n1 end\n");
    assert_refused(shell("tread sim --script s.txt"), "line 2", "no input 'forward'");
}
