/* Tests the program with the car. */
#include "support/program/level_writer.h"
#include "support/program/picture.h"

#define PLAY                                                                                       \
    PLAY_ENVIRONMENT "SDL_VIDEODRIVER=offscreen tread play --fast --size 160x90 --body car "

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

LONG_TEST(the_autopilot_races_on_the_circuit_over_its_jump_and_the_recording_replays_exactly) {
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
        /* The car must be in the air for a quarter of a second or more on each lap. */
        assert_that((double)count_occurrences(output_of("cut -d, -f10 run.csv"), "0") >= 15 * laps);
    }
}

LONG_TEST(the_autopilot_takes_a_sticking_car_round_the_circuits_loop_on_every_lap) {
    EACH(const char *, options, "--preset kart", "--set car.stick_speed=8",
         "--preset sedan --set car.stick_speed=8") {
        describe_case("%s", *options);
        output_of(PLAY "%s --autopilot --seconds 80 --record run.txt --trace run.csv", *options);
        output_of("tread sim --script run.txt | cmp - run.csv");
        assert_int_equal(count_occurrences(output_of("cat run.txt"), "respawn"), 0);
        const double laps = trace_number(output_of("cat run.csv"), -1, "laps");
        /* The tenth column is `grounded`, and the thirteenth is the pitch. */
        const char *tops = output_of("awk -F, 'NR > 1 && $10 == 1 && $13 > 70 && last <= 70 "
                                     "{ print \"up\" } { last = $13 }' run.csv");
        assert_that(laps >= 2 && (double)count_occurrences(tops, "up") >= laps);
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
    assert_near(number_after(text, "top_speed"), 12.93, 0.03 * 12.93);
    assert_near(number_after(text, "stopping_distance_braking"), 6.92, 0.03 * 6.92);
    assert_near(number_after(text, "stopping_distance_coasting"), 73.3, 0.03 * 73.3);
    assert_near(number_after(text, "turning_radius_slow"), 3.44, 0.03 * 3.44);
    assert_near(number_after(text, "turning_radius_fast"), 3.44, 0.03 * 3.44);
    assert_near(number_after(text, "highest_kerb"), 0.08, 0.002);
    text = output_of("tread metrics --body car --preset sedan");
    assert_that(number_after(text, "top_speed") > 40);
    assert_that(number_after(text, "turning_radius_fast") >
                10 * number_after(text, "turning_radius_slow"));
}

#define MAGENTA 0xFF00FFU
#define CYAN 0x00FFFFU

/* Writes car.obj: a car with a magenta body and cyan wheels, hues that the circuit lacks. */
static void write_car_model(void) {
    write_text("car.mtl", "newmtl paint\nKd 0.8 0 0.8\nnewmtl tyre\nKd 0 0.8 0.8\n");
    LevelWriter writer = {fopen("car.obj", "w"), .pose = pose_at(xyz(0, 0, 0))};
    assert_that(writer.file != NULL);
    fputs("mtllib car.mtl\nusemtl paint\n", writer.file);
    write_box(&writer, "body", (Rect){-0.6, -2, 0.6, 2}, 0.3, 1.2);
    fputs("usemtl tyre\n", writer.file);
    write_box(&writer, "wheel-front-left", (Rect){-1, -1.6, -0.7, -1}, 0, 0.6);
    write_box(&writer, "wheel-front-right", (Rect){0.7, -1.6, 1, -1}, 0, 0.6);
    write_box(&writer, "wheel-back-left", (Rect){-1, 1, -0.7, 1.6}, 0, 0.6);
    write_box(&writer, "wheel-back-right", (Rect){0.7, 1, 1, 1.6}, 0, 0.6);
    end_level(&writer);
}

/* The chase camera shows the player's car from behind, a little below the picture's centre. */
static void check_model_in_picture(const char *name, bool has_model) {
    const Region body = {0.48, 0.59, 0.52, 0.68};
    const Region left_wheels = {0.42, 0.6, 0.48, 0.75};
    const Region right_wheels = {0.52, 0.6, 0.58, 0.75};
    Picture picture = picture_load(name, PICTURE_RGB);
    describe_case("%s", name);
    assert_near(picture_hue_fraction(&picture, body, MAGENTA), has_model, 0.05);
    EACH(Region, wheels, left_wheels, right_wheels) {
        assert_between(picture_hue_fraction(&picture, *wheels, CYAN), has_model ? 0.05 : 0,
                       has_model ? 0.5 : 0);
    }
    picture_release(&picture);
}

TEST(a_model_is_drawn_in_place_of_the_built_in_car_and_changes_no_trace) {
    write_car_model();
    output_of(PLAY "--size 320x180 --autopilot --seconds 1 --trace a.csv --screenshot a.png");
    output_of(PLAY "--size 320x180 --autopilot --seconds 1 --trace b.csv --screenshot b.png "
                   "--model car.obj");
    output_of("cmp a.csv b.csv");
    check_model_in_picture("a.png", false);
    check_model_in_picture("b.png", true);
}

TEST(bad_input_for_the_car_is_refused) {
    write_car_model();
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
