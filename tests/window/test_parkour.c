/* Tests the parkour course, its chasers and the third-person view, through `tread play`. */
#include "support/program/picture.h"
#include "support/program/program.h"

#include <stdio.h>

#define OFFSCREEN PLAY_ENVIRONMENT "SDL_VIDEODRIVER=offscreen tread play --fast "

/* The fraction of a small picture that the hints may cover. --show leaves them out. */
#define MAX_HINT_AREA 0.1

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

TEST(the_autopilot_starts_the_course_again_after_a_rest) {
    output_of(OFFSCREEN "parkour --autopilot --seconds 54 --record run.txt --trace trace.csv");
    assert_int_equal(count_occurrences(output_of("cat run.txt"), "respawn"), 1);
    const char *trace = output_of("cat trace.csv");
    assert_near(trace_number(trace, -1, "y"), 5.6, 0.005);
    assert_near(trace_number(trace, -1, "z"), -14.5, 0.1);
}

/* A chaser that is anywhere but on the podium is too small in the picture to count. The replay
 * keeps the player there for longer than the autopilot would. */
LONG_TEST(each_chaser_catches_up_at_the_finish) {
    output_of(OFFSCREEN "parkour --autopilot --seconds 26 --record run.txt");
    output_of("sed '$s/.*/36 end/' run.txt > wait.txt");
    for (int count = 1; count <= 3; count++) {
        char options[2][128];
        for (int i = 0; i < 2; i++) {
            snprintf(options[i], sizeof options[i],
                     "parkour --replay wait.txt --seconds 36 --show orbit --opponents %d",
                     count - i);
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
    assert_near(difference("--preset action", "--preset action --show orbit"), 0, MAX_HINT_AREA);
    assert_near(difference("", "--show ''"), 0, MAX_HINT_AREA);
    assert_between(difference("--preset action", "--preset action --show ''"), 2 * MAX_HINT_AREA,
                   1);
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
