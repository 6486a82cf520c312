/* Tests the program's simulated XR headset. */
#include "support/program/program.h"

#define PLAY PLAY_ENVIRONMENT "SDL_VIDEODRIVER=offscreen tread play --fast --size 160x90 "

/* This level has a wall 1 m ahead of the origin. */
#define WALL_OBJ FLOOR_OBJ WALL_FACE
#define WALL_FACE "v -9 0 -1\nv 9 0 -1\nv 9 3 -1\nv -9 3 -1\nf 5 6 7 8\n"

static const char *trace_of(const char *level, const char *lines) {
    write_text("level.obj", level);
    write_text("s.txt", lines);
    return output_of("tread sim level.obj --body xr --spawn 0,0,0 --script s.txt");
}

TEST(the_room_starts_at_the_spawn_and_the_stick_follows_the_gaze) {
    const char *trace = trace_of(FLOOR_OBJ, "yaw 90\n0 forward=1\n1 head_yaw=90 head_pitch=40\n"
                                            "2 head_pitch=-90 head_yaw=0\n3 end\n");
    assert_contains(trace, "grounded,events,head_x,head_y,head_z,blocked,vignette,gait\n");
    assert_near(trace_number(trace, 0, "head_y"), 1.7, 0.002);
    assert_near(trace_number(trace, 60, "x"), -2, 1e-5);
    assert_near(trace_number(trace, 120, "z"), 2, 1e-5);
    assert_near(trace_number(trace, 180, "x"), -4, 1e-5);
    assert_near(trace_number(trace, 180, "yaw"), 90, 1e-6);
}

TEST(a_snap_turn_is_about_the_head_and_waits_for_the_stick_to_come_back) {
    const char *trace = trace_of(FLOOR_OBJ, "0 head_x=1.5\n0.5 turn=1\n1 turn=0\n1.5 turn=-0.8\n"
                                            "1.6 turn=0\n1.7 turn=0.75\n2 end\n");
    assert_near(trace_number(trace, 60, "yaw"), -30, 1e-6);
    assert_near(trace_number(trace, 100, "yaw"), 0, 1e-6);
    assert_int_equal(count_occurrences(trace, "snap_turn"), 3);
    assert_near(trace_number(trace, -1, "head_x"), 1.5, 0.001);
    assert_near(trace_number(trace, -1, "head_z"), 0, 0.001);
}

TEST(a_head_that_goes_through_a_wall_blocks_the_rig_until_it_comes_back) {
    const char *trace = trace_of(WALL_OBJ, "0 head_z=-1.3 right=1\n1 head_z=0\n1.5 end\n");
    assert_near(trace_number(trace, 60, "blocked"), 1, 0);
    assert_near(trace_number(trace, 60, "z"), -0.8, 0.002);
    assert_near(trace_number(trace, 60, "x"), 0, 1e-6);
    assert_near(trace_number(trace, 61, "blocked"), 0, 0);
    assert_near(trace_number(trace, 61, "vx"), 2, 1e-6);
}

TEST(without_tracking_the_sticks_do_nothing) {
    const char *trace = trace_of(FLOOR_OBJ, "0 tracked=0 forward=1 turn=1\n1 tracked=1\n2 end\n");
    assert_near(trace_number(trace, 60, "z"), 0, 0);
    assert_near(trace_number(trace, 120, "z"), -2, 1e-5);
    assert_near(trace_number(trace, 120, "yaw"), 0, 0);
}

TEST(a_script_teleports_calibrates_shifts_and_respawns) {
    const char *trace =
        trace_of(FLOOR_OBJ, "0 head_y=1.2 teleport=1\n0.5 teleport=0\n1 calibrate=1\n"
                            "1.5 shift 3,0,0\n2 respawn\n2.5 end\n");
    assert_contains(trace_cell(trace, 31, "events"), "teleport");
    assert_between(trace_number(trace, 31, "z"), -5, -3);
    assert_near(trace_number(trace, 60, "head_y"), 1.2, 0.002);
    assert_near(trace_number(trace, 61, "head_y"), 1.7, 0.002);
    assert_near(trace_number(trace, 91, "x") - trace_number(trace, 90, "x"), 3, 1e-5);
    assert_near(trace_number(trace, -1, "head_z"), 0, 1e-6);
}

TEST(a_script_climbs_a_wall_by_hand_only_if_its_name_says_so) {
    const char *lines = "0 head_z=-0.6 left_hand_x=-0.2 left_hand_y=2 left_hand_z=-1 left_grip=1\n"
                        "0.5 left_hand_y=1.2\n"
                        "1 right_hand_y=2 right_hand_z=-1 right_grip=1 left_grip=0\n"
                        "1.5 right_hand_y=1.5\n2 head_yaw=90\n2.5 rest_hands=1\n3 end\n";
    const char *trace = trace_of(FLOOR_OBJ "o wall-climb\n" WALL_FACE, lines);
    assert_contains(trace_cell(trace, 1, "events"), "grab");
    assert_contains(trace_cell(trace, 61, "gait"), "climbing");
    assert_near(trace_number(trace, 61, "y"), 0.8, 0.002);
    assert_near(trace_number(trace, 150, "y"), 1.3, 0.002);
    assert_near(trace_number(trace, 151, "y"), 1.4, 0.002);
    assert_near(
        trace_number(
            output_of(
                "tread sim level.obj --body xr --spawn 0,0,0 --script s.txt --physics bullet"),
            150, "y"),
        1.3, 0.002);
    assert_int_equal(count_occurrences(trace_of(WALL_OBJ, lines), "climbing"), 0);
}

TEST(the_autopilot_shows_the_rig_off_and_its_recording_replays_exactly) {
    EACH(const char *, level, "cargo", "park") {
        output_of(PLAY "%s --body xr --autopilot --seconds 70 --record run.txt --trace run.csv",
                  *level);
        output_of("tread sim %s --script run.txt | cmp - run.csv", *level);
        const char *trace = output_of("cat run.csv");
        assert_that(count_occurrences(trace, "teleport") > 3);
        assert_that(count_occurrences(trace, "snap_turn") > 3);
        /* The rig must be unblocked and at full vignette, and so moving, for a quarter of the
         * ticks. */
        assert_that(count_occurrences(trace, ",0,1.000000,") > 1050);
    }
    const char *trace = output_of("cat run.csv");
    assert_that(count_occurrences(trace, "grab") > 3);
    assert_that(count_occurrences(trace, "swimming") > 60);
    /* It tops the wall, the ladder and the pool's bank. */
    assert_that(count_occurrences(trace, "mantle") >= 3);
    assert_int_equal(count_occurrences(output_of("cat run.txt"), "respawn"), 0);
}

TEST(what_the_rig_cannot_do_is_refused) {
    write_text("s.txt", "body xr\n0 yaw=90\n1 end\n");
    assert_refused(shell("tread sim --script s.txt"), "line 2", "the xr has no input 'yaw'");
    write_text("s.txt", "0 head_x=1\n1 end\n");
    assert_refused(shell("tread sim --script s.txt"), "line 1", "head_x", "--body");
    write_text("s.txt", "body xr\n0 head_x=900\n1 end\n");
    assert_refused(shell("tread sim --script s.txt"), "line 2", "head_x", "500");
    write_text("s.txt", "body xr\n0 push 1,0,0\n1 end\n");
    assert_refused(shell("tread sim --script s.txt >/dev/null"), "line 2", "cannot be pushed");
    assert_refused(shell("tread tuning --set xr.snap_degree=45"), "xr.snap_degrees");
    assert_refused(shell("tread metrics --body xr"), "the walker and the car");
}
