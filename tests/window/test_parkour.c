/* Tests the parkour course, its chasers and the third-person view, through `tread play`. */
#include "support/program/picture.h"
#include "support/program/program.h"

#include <stdio.h>

#define OFFSCREEN PLAY_ENVIRONMENT "SDL_VIDEODRIVER=offscreen tread play --fast "

TEST(the_autopilot_finishes_the_course_with_every_move_and_its_recording_replays) {
    EACH(int, hz, 30, 60, 144) {
        describe_case("%d Hz", *hz);
        const char *trace = output_of(OFFSCREEN "parkour --autopilot --seconds 26 --hz %d --record "
                                                "run.txt --trace trace.csv && cat trace.csv",
                                      *hz);
        assert_near(trace_number(trace, -1, "y"), 5.6, 0.005);
        assert_near(trace_number(trace, -1, "z"), -14.5, 0.1);
        EACH(const char *, gait, ",sliding", "wall_running", "hanging", "mantling", "swimming",
             "climbing") {
            assert_contains(trace, *gait);
        }
        /* The shaft takes one jump from its floor, and three from its walls. */
        assert_string_equal(output_of("awk -F, '/jump/ && $3 < -8 && $5 < -42' trace.csv | wc -l"),
                            "4\n");
        output_of("tread sim parkour --script run.txt | cmp - trace.csv");
    }
}

static double difference(const char *first_options, const char *second_options) {
    return screenshot_difference("240x160", first_options, second_options);
}

/* A chaser that is anywhere but on the podium is too small in the picture to count. */
LONG_TEST(each_chaser_catches_up_at_the_finish) {
    for (int count = 1; count <= 3; count++) {
        char options[2][128];
        for (int i = 0; i < 2; i++) {
            snprintf(options[i], sizeof options[i],
                     "parkour --autopilot --seconds 36 --show orbit --opponents %d", count - i);
        }
        describe_case("%d chasers", count);
        assert_between(difference(options[0], options[1]), 0.005, 0.3);
    }
}

TEST(a_chaser_waits_at_the_start_and_is_solid) {
    write_text("s.txt", "spawn 0,0,-2.8\n0 right=1\n0.55 end\n");
    const char *const command = "tread sim parkour --script s.txt --opponents %d";
    assert_between(trace_number(output_of(command, 0), -1, "x"), 2.4, 2.5);
    assert_between(trace_number(output_of(command, 3), -1, "x"), 2.1, 2.35);
}

LONG_TEST(a_walker_that_faces_its_movement_starts_in_third_person) {
    /* Only the step cost on the panel differs between two runs, and at first it is 0. */
    assert_near(
        difference("--seconds 0 --preset action", "--seconds 0 --preset action --show help,orbit"),
        0, 0);
    assert_near(difference("--seconds 0", "--seconds 0 --show help"), 0, 0);
}

LONG_TEST(a_rope_is_drawn_in_either_view) {
    write_text("rope.txt", "0 rope -14,3,10\n0.1 end\n");
    write_text("none.txt", "0.1 end\n");
    assert_between(difference("--seconds 1 --replay rope.txt --show orbit",
                              "--seconds 1 --replay none.txt --show orbit"),
                   5e-4, 0.05);
    assert_between(difference("--seconds 1 --replay rope.txt --show ''",
                              "--seconds 1 --replay none.txt --show ''"),
                   5e-4, 0.2);
}
