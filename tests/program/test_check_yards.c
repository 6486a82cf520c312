/* `tread check` on seeded yards with planted faults, and on their sound twins. */
#include "support/program/check_report.h"

#define PIT_SIDE 2.0
#define CRATES 3

/* Each thing has a ninth of the yard to itself, and the spawn has the middle. */
typedef struct Plan {
    LevelWriter writer;
    Random random;
    double side;
    int free_plots[8], free_count;
    TreadVec3 hole, gap, pit, goal; /* in the level */
} Plan;

static TreadVec3 take_plot(Plan *plan) {
    int *taken = &plan->free_plots[random_below(&plan->random, (size_t)plan->free_count)];
    const int column = *taken % 3 - 1;
    const int row = *taken / 3 - 1;
    *taken = plan->free_plots[--plan->free_count];
    const double pitch = (plan->side - 4) / 3;
    const double slack = (pitch - 3) / 2;
    return xyz(column * pitch + random_between(&plan->random, -slack, slack), 0,
               row * pitch + random_between(&plan->random, -slack, slack));
}

static void lay_ground(Plan *plan, bool is_faulty) {
    const TreadVec3 hole = take_plot(plan);
    const TreadVec3 pit = take_plot(plan);
    const double share = random_between(&plan->random, 0, 1);
    const double depth = is_faulty ? 1.3 + 2 * share : 0.4 + 0.65 * share;
    add_cut(&plan->writer, square_at(hole.x, hole.z, is_faulty ? 1 : 0.5));
    write_pit(&plan->writer, square_at(pit.x, pit.z, PIT_SIDE), depth);
    write_slab(&plan->writer, square_at(0, 0, plan->side), -0.2, 0);
    plan->hole = level_point(&plan->writer, hole);
    plan->pit = level_point(&plan->writer, xyz(pit.x, -depth, pit.z));
}

static void lay_fence(Plan *plan, bool is_faulty) {
    const double half = plan->side / 2;
    const double x = random_between(&plan->random, 1 - half, half - 1);
    const double width = is_faulty ? 0.9 : 0.6;
    add_cut(&plan->writer, (Rect){x - width / 2, half - 1, x + width / 2, half + 1});
    write_walls(&plan->writer, square_at(0, 0, plan->side), 0, WALL_HEIGHT);
    plan->gap = level_point(&plan->writer, xyz(x, 0, half));
}

/* From a crate, a jump takes the head to 3.7 m. */
static void lay_goal_and_crates(Plan *plan, bool is_faulty) {
    const TreadVec3 goal = take_plot(plan);
    const double height = is_faulty ? 4 : random_between(&plan->random, 0, 2.7);
    write_box(&plan->writer, "flag-goal", square_at(goal.x, goal.z, 0.4), height, height + 0.4);
    plan->goal = level_point(&plan->writer, xyz(goal.x, height + 0.2, goal.z));
    for (int i = 0; i < CRATES; i++) {
        const TreadVec3 p = take_plot(plan);
        write_box(&plan->writer, "crate",
                  square_at(p.x, p.z, random_between(&plan->random, 0.3, 2)), 0,
                  random_between(&plan->random, 0.1, 0.8));
    }
}

static Report check_yard(Plan *plan, long seed, bool is_faulty) {
    *plan = (Plan){.random = {(uint64_t)seed},
                   .side = (double)environment_number("TREAD_YARD_SIDE", 14),
                   .free_plots = {0, 1, 2, 3, 5, 6, 7, 8},
                   .free_count = 8};
    const double turn = random_between(&plan->random, 0, 360);
    plan->writer =
        begin_level(seed % 2 ? turn : 90 * floor(turn / 90), random_point(&plan->random, 50));
    lay_ground(plan, is_faulty);
    lay_fence(plan, is_faulty);
    lay_goal_and_crates(plan, is_faulty);
    char options[32];
    snprintf(options, sizeof options, "--seed %ld", seed);
    return check_written_level(&plan->writer, options);
}

static long first_seed(void) { return environment_number("TREAD_SEED", 1); }
static long end_seed(void) { return first_seed() + environment_number("TREAD_YARDS", 4); }

LONG_TEST(a_hole_a_gap_a_deep_pit_and_a_high_goal_are_each_found_once) {
    for (long seed = first_seed(); seed < end_seed(); seed++) {
        Plan plan;
        const Report report = check_yard(&plan, seed, true);
        assert_int_equal(report.count, 4);
        finding_near(&report, "fall", plan.hole, 0.8);
        finding_near(&report, "fall", plan.gap, 0.8);
        finding_near(&report, "trap", plan.pit, PIT_SIDE / 2);
        assert_string_equal(finding_near(&report, "unreachable", plan.goal, 1e-3)->name,
                            "flag-goal");
        assert_between(strtod(output_of("tail -qn1 out/*.txt | sort -n | tail -1"), NULL), 1, 15);
        assert_between(strtod(output_of("cat out/*.txt | grep -c '^[0-9]'"), NULL), 6, 150);
    }
}

LONG_TEST(their_sound_twins_raise_nothing) {
    for (long seed = first_seed(); seed < end_seed(); seed++) {
        Plan plan;
        const Report report = check_yard(&plan, seed, false);
        assert_int_equal(report.count, 0);
        assert_string_equal(report.stop, "finished");
    }
}
