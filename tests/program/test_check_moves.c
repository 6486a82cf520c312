/* Tests that `tread check` uses each move that the tuning turns on, and gets no farther than it. */
#include "support/program/check_report.h"

#define HANG "--set walker.hang_reach=2 "
#define TUCK "--set walker.crouch_tuck=1 "
#define WALL_JUMP "--set walker.wall_jump_speed=5 "
#define WALL_RUN "--set walker.wall_run_time=1.5 "
#define GLIDE "--set walker.glide_speed=2 "

/* Every level is turned, so that no heading of the search lines up with it by luck. */
static LevelWriter begin(void) { return begin_level(20, xyz(0, 0, 0)); }

static Report check(LevelWriter *writer, const char *options) {
    char all[256];
    snprintf(all, sizeof all, "--seed %ld %s", environment_number("TREAD_SEED", 1), options);
    const Report report = check_written_level(writer, all);
    assert_string_equal(report.stop, "finished");
    return report;
}

/* Returns whether the level is without fault. If it is not, it must have one fault, of this kind.
 */
static bool passes(LevelWriter *writer, const char *options, const char *kind) {
    const Report report = check(writer, options);
    if (report.count > 0) {
        assert_int_equal(report.count, 1);
        assert_string_equal(report.findings[0].kind, kind);
    }
    return report.count == 0;
}

/* The lava makes every fall an intended one, so only the goal can be at fault. */
static bool reaches(LevelWriter *writer, TreadVec3 goal, const char *options) {
    write_box(writer, "lava-kill", square_at(0, 0, 300), -12, -10);
    write_box(writer, "flag-goal", square_at(goal.x, goal.z, 0.5), goal.y, goal.y + 0.2);
    return passes(writer, options, "unreachable");
}

static bool leaves_pit(double depth, const char *options) {
    LevelWriter writer = begin();
    write_pit(&writer, (Rect){0.6, -1.2, 3, 1.2}, depth);
    write_room(&writer, (Rect){-1, -1.5, 3.5, 1.5}, WALL_HEIGHT);
    write_box(&writer, "ceiling", square_at(1, 0, 6), WALL_HEIGHT, WALL_HEIGHT + 0.2);
    return passes(&writer, options, "trap");
}

TEST(a_pit_that_a_hang_or_a_tuck_leaves_is_no_trap) {
    assert_that(leaves_pit(2.95, HANG));
    assert_that(!leaves_pit(3.15, HANG));
    assert_that(leaves_pit(1.8, TUCK));
    assert_that(!leaves_pit(2.1, TUCK));
}

TEST(a_pit_that_wall_jumps_leave_is_no_trap) {
    assert_that(leaves_pit(12, WALL_JUMP));
    assert_that(leaves_pit(12, "--preset action --hz 30"));
    assert_that(!leaves_pit(12, "--preset action --set walker.wall_jump_speed=0"));
}

static bool reaches_top(int walls, double height, const char *options) {
    LevelWriter writer = begin();
    write_box(&writer, "floor", square_at(0, 0, 3), -0.2, 0);
    for (int i = 0; i < walls; i++) {
        write_box(&writer, "wall", square_at(3 - 6 * i, 0, 3), -10, height);
    }
    return reaches(&writer, xyz(3.5, height, 0), options);
}

LONG_TEST(a_goal_on_a_wall_is_reached_by_a_hang_a_tuck_or_jumps_between_two_walls) {
    assert_that(reaches_top(1, 2.9, HANG));
    assert_that(reaches_top(1, 1.8, TUCK));
    assert_that(!reaches_top(1, 2.9, TUCK));
    assert_that(reaches_top(2, 8, WALL_JUMP));
    assert_that(!reaches_top(1, 8, WALL_JUMP));
}

/* A chasm lies between two floors. It may have a wall along one side. */
static LevelWriter chasm(double width, double drop, bool has_wall) {
    LevelWriter writer = begin();
    write_box(&writer, "near", (Rect){-1.5, -1.5, 2, 1.5}, -0.5, 0);
    write_box(&writer, "far", (Rect){2 + width, -1.5, 5 + width, 1.5}, -drop - 0.5, -drop);
    if (has_wall) {
        write_box(&writer, "wall", (Rect){-1.5, 1.5, 5 + width, 2}, -5, 6);
    }
    return writer;
}

static bool crosses(double width, double drop, bool has_wall, const char *options) {
    LevelWriter writer = chasm(width, drop, has_wall);
    return reaches(&writer, xyz(width + 4, -drop, 0), options);
}

LONG_TEST(a_chasm_is_crossed_by_a_wall_run_and_by_a_jump_out_of_one) {
    assert_that(crosses(15, 0, true, WALL_RUN));
    assert_that(!crosses(15, 0, false, WALL_RUN));
    assert_that(!crosses(22, 0, true, WALL_RUN));
    assert_that(crosses(17, 0, true, "--preset action"));
}

LONG_TEST(a_far_island_is_reached_by_a_glide) {
    assert_that(crosses(28, 6, false, GLIDE));
    assert_that(!crosses(28, 6, false, ""));
    assert_that(!crosses(40, 6, false, GLIDE));
}

TEST(the_ledge_guard_does_not_hide_a_jump_from_the_edge) {
    assert_that(crosses(7, 0, false, "--set walker.ledge_guard=0.5"));
}

LONG_TEST(a_chasm_is_crossed_hand_over_hand_along_a_ledge_too_low_to_stand_on) {
    EACH(const char *, options, HANG, "") {
        LevelWriter writer = chasm(14, 0, false);
        write_box(&writer, "ledge", (Rect){-1.5, 1.5, 19, 2}, -5, 2.6);
        write_box(&writer, "overhang", (Rect){-1.5, 1.5, 19, 2}, 3.1, 6);
        assert_int_equal(reaches(&writer, xyz(18, 0, 0), *options), **options != '\0');
    }
}

/* check_written_level replays the fall's script, so the wall jumps must all be in it. */
LONG_TEST(a_fall_that_needs_wall_jumps_has_a_script_that_replays) {
    EACH(const char *, options, WALL_JUMP, "--preset action") {
        LevelWriter writer = begin();
        write_room(&writer, square_at(0, 0, 3), 6);
        char all[64];
        snprintf(all, sizeof all, "%s --ignore trap", *options);
        assert_that(!passes(&writer, all, "fall"));
        assert_that(count_occurrences(output_of("cat out/fall-1.txt"), "jump=1") >= 3);
    }
}

TEST(hanging_from_the_edge_of_a_level_is_no_trap_and_no_second_fall) {
    LevelWriter writer = begin();
    write_slab(&writer, square_at(0, 0, 4), -0.05, 0);
    assert_that(!passes(&writer, "--preset action", "fall"));
}

TEST(a_walker_that_flies_or_has_chasers_is_refused) {
    assert_refused(shell("tread check --out out --set walker.fly=1"), "walker.fly=0");
    assert_refused(shell("tread check parkour --out out --opponents 2"), "--opponents");
}
