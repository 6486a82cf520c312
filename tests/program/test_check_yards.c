/* Runs `tread check` on yards, which are small walled levels that are generated from a seed. Each
 * yard is checked with faults planted in it, and as a twin without them. */
#include "support/program/check_report.h"

#define PIT_SIDE 2.0
#define CRATES 3

/* A yard has nine plots. The spawn has the middle plot, and each other feature has a plot to
 * itself. */
typedef struct Yard {
    LevelWriter writer;
    Random random;
    double side;
    int free_plots[8], free_count;
    TreadVec3 hole, gap, pit, goal; /* The features' positions in the written level. */
} Yard;

static TreadVec3 take_plot(Yard *yard) {
    int *taken = &yard->free_plots[random_below(&yard->random, (size_t)yard->free_count)];
    const int column = *taken % 3 - 1;
    const int row = *taken / 3 - 1;
    *taken = yard->free_plots[--yard->free_count];
    const double spacing = (yard->side - 4) / 3;
    const double slack = (spacing - 3) / 2;
    return xyz(column * spacing + random_between(&yard->random, -slack, slack), 0,
               row * spacing + random_between(&yard->random, -slack, slack));
}

static void write_ground(Yard *yard, bool is_faulty) {
    const TreadVec3 hole = take_plot(yard);
    const TreadVec3 pit = take_plot(yard);
    const double fraction = random_between(&yard->random, 0, 1);
    const double depth = is_faulty ? 1.3 + 2 * fraction : 0.4 + 0.65 * fraction;
    add_cut(&yard->writer, square_at(hole.x, hole.z, is_faulty ? 1 : 0.5));
    write_pit(&yard->writer, square_at(pit.x, pit.z, PIT_SIDE), depth);
    write_slab(&yard->writer, square_at(0, 0, yard->side), -0.2, 0);
    yard->hole = level_point(&yard->writer, hole);
    yard->pit = level_point(&yard->writer, xyz(pit.x, -depth, pit.z));
}

static void write_fence(Yard *yard, bool is_faulty) {
    const double half = yard->side / 2;
    const double x = random_between(&yard->random, 1 - half, half - 1);
    const double width = is_faulty ? 0.9 : 0.6;
    add_cut(&yard->writer, (Rect){x - width / 2, half - 1, x + width / 2, half + 1});
    write_walls(&yard->writer, square_at(0, 0, yard->side), 0, WALL_HEIGHT);
    yard->gap = level_point(&yard->writer, xyz(x, 0, half));
}

/* From a crate, a jump takes the head to 3.7 m, so a goal at 4 m is unreachable. */
static void write_goal_and_crates(Yard *yard, bool is_faulty) {
    const TreadVec3 goal = take_plot(yard);
    const double height = is_faulty ? 4 : random_between(&yard->random, 0, 2.7);
    write_box(&yard->writer, "flag-goal", square_at(goal.x, goal.z, 0.4), height, height + 0.4);
    yard->goal = level_point(&yard->writer, xyz(goal.x, height + 0.2, goal.z));
    for (int i = 0; i < CRATES; i++) {
        const TreadVec3 p = take_plot(yard);
        write_box(&yard->writer, "crate",
                  square_at(p.x, p.z, random_between(&yard->random, 0.3, 2)), 0,
                  random_between(&yard->random, 0.1, 0.8));
    }
}

static Report check_yard(Yard *yard, long seed, bool is_faulty) {
    *yard = (Yard){.random = {(uint64_t)seed},
                   .side = (double)environment_number("TREAD_YARD_SIDE", 14),
                   .free_plots = {0, 1, 2, 3, 5, 6, 7, 8},
                   .free_count = 8};
    const double yaw_degrees = random_between(&yard->random, 0, 360);
    yard->writer = begin_level(seed % 2 ? yaw_degrees : 90 * floor(yaw_degrees / 90),
                               random_point(&yard->random, 50));
    write_ground(yard, is_faulty);
    write_fence(yard, is_faulty);
    write_goal_and_crates(yard, is_faulty);
    char options[32];
    snprintf(options, sizeof options, "--seed %ld", seed);
    return check_written_level(&yard->writer, options);
}

static long first_seed(void) { return environment_number("TREAD_SEED", 1); }
static long end_seed(void) { return first_seed() + environment_number("TREAD_YARDS", 4); }

LONG_TEST(a_hole_a_gap_a_deep_pit_and_a_high_goal_are_each_found_once) {
    for (long seed = first_seed(); seed < end_seed(); seed++) {
        Yard yard;
        const Report report = check_yard(&yard, seed, true);
        assert_int_equal(report.count, 4);
        finding_near(&report, "fall", yard.hole, 0.8);
        finding_near(&report, "fall", yard.gap, 0.8);
        finding_near(&report, "trap", yard.pit, PIT_SIDE / 2);
        assert_string_equal(finding_near(&report, "unreachable", yard.goal, 1e-3)->name,
                            "flag-goal");
        assert_between(strtod(output_of("tail -qn1 out/*.txt | sort -n | tail -1"), NULL), 1, 15);
        assert_between(strtod(output_of("cat out/*.txt | grep -c '^[0-9]'"), NULL), 6, 150);
    }
}

LONG_TEST(their_faultless_twins_have_no_findings) {
    for (long seed = first_seed(); seed < end_seed(); seed++) {
        Yard yard;
        const Report report = check_yard(&yard, seed, false);
        assert_int_equal(report.count, 0);
        assert_string_equal(report.stop, "finished");
    }
}
