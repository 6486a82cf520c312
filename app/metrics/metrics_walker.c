/* Measures what the walker can do. Each limit is the largest obstacle that some timing of the
 * buttons gets past. */
#include "metrics/measure.h"

#include <tread/vector.h>

#define MAX_RUN_TIME 60.0 /* The limit on a run, in s. */

/* The number of timings that are tried for each jump. */
#define TIMINGS 48

static TreadVec3 feet_of(const Course *course) { return course->walker.mover.position; }
static bool is_grounded(const Course *course) { return course->walker.mover.ground.touching; }

/* Spends an air move if the walker is falling and is no higher than `height`. */
static void use_air_move(Course *course, double height) {
    const TreadWalker *walker = &course->walker;
    if (is_grounded(course) || walker->gait != TREAD_WALKING || walker->mover.velocity.y > 0 ||
        feet_of(course).y > height) {
        return;
    }
    course_press(walker->air_jumps < course->tuning.air_jumps ? &course->command.jump
                                                              : &course->command.dash);
}

/* Jumps, and steps until the walker lands or has fallen too far. Returns false if it fell too
 * far. */
static bool jump(Course *course, TrialStyle style, double air_move_height) {
    const double lowest = -course->tuning.mantle_reach - 2 * course->tuning.height;
    course_press(&course->command.jump);
    while (course_tick(course) && !is_grounded(course) && feet_of(course).y > lowest) {
        if (style.uses_air_moves) {
            use_air_move(course, air_move_height);
        }
    }
    return feet_of(course).y > lowest;
}

/* Tries jumps from the last tick before the edge to the end of the coyote time. */
static bool crosses_gap(Course *course, TrialStyle style, double width) {
    course_reset(course, 0);
    course_add_box(course, -width, -COURSE_EXTENT, -100, 0);
    course_start_running(course, 0, style.sprints);
    const double speed = tread_length(course->walker.mover.velocity);
    const double latest = course->tuning.coyote_time + 2 / course->hz +
                          (speed > 0 ? course->tuning.radius / speed : 0);
    const Course ready = *course;
    for (int i = 0; i <= TIMINGS && speed > 0; i++) {
        course->walker = ready.walker;
        course->command = ready.command;
        course->time = 0;
        /* The moment within a tick at which the walker reaches the edge matters too. */
        course->walker.mover.position.z += speed / course->hz * (i % 4) / 4;
        while (course->time < latest * i / TIMINGS && course_tick(course)) {
        }
        if (jump(course, style, 0) &&
            feet_of(course).z < (is_grounded(course) ? -width / 2 : -width)) {
            return true;
        }
    }
    return false;
}

/* Tries jumps from every distance between touching the wall and the distance covered while
 * rising. */
static bool reaches_ledge(Course *course, TrialStyle style, double height) {
    const TreadWalkerTuning *tuning = &course->tuning;
    const double rise_time =
        tuning->gravity > 0 ? fmin(tuning->jump_speed / tuning->gravity, 10) : 0;
    course_reset(course, -COURSE_EXTENT);
    course_add_box(course, 0, -COURSE_EXTENT, -1, height);
    for (int i = 0; i <= TIMINGS; i++) {
        course_start_running(
            course, tuning->radius + 0.01 + tuning->walk_speed * rise_time * i / TIMINGS, false);
        if (jump(course, style, HUGE_VAL) &&
            feet_of(course).y > (is_grounded(course) ? height / 2 : height)) {
            return true;
        }
    }
    return false;
}

/* Walks at an obstacle that begins at z = 0. Returns true if the walker gets well past that
 * line. */
static bool walks_past(Course *course, bool crouches) {
    const double radius = course->tuning.radius;
    course_start(course, 2 * radius);
    course->command = (TreadWalkerCommand){.forward = 1, .crouch.held = crouches};
    for (double last = HUGE_VAL; feet_of(course).z < last && feet_of(course).z > -radius;) {
        last = feet_of(course).z;
        if (!course_tick(course)) {
            break;
        }
    }
    return feet_of(course).z <= -radius;
}

static bool climbs_step(Course *course, TrialStyle style, double height) {
    (void)style;
    course_reset(course, -COURSE_EXTENT);
    course_add_box(course, 0, -COURSE_EXTENT, -1, height);
    return walks_past(course, false);
}

static bool is_too_low(Course *course, TrialStyle style, double height) {
    (void)style;
    course_reset(course, -COURSE_EXTENT);
    course_add_box(course, 0, -COURSE_EXTENT, height, height + 100);
    return !walks_past(course, true);
}

static void measure_jump(Course *course) {
    course_reset(course, -COURSE_EXTENT);
    course_start(course, 0);
    course_press(&course->command.jump);
    const double start = feet_of(course).y;
    double apex = start;
    while (course_tick(course) && !is_grounded(course)) {
        apex = fmax(apex, feet_of(course).y);
    }
    print_metric(course, "jump_height",
                 course->walker.mover.velocity.y > 0 ? HUGE_VAL : apex - start, "m");
    print_metric(course, "air_time", is_grounded(course) ? course->time : HUGE_VAL, "s");
}

static double stopping_distance(Course *course, bool sprints) {
    course_reset(course, -COURSE_EXTENT);
    course_start_running(course, 0, sprints);
    course->command = (TreadWalkerCommand){0};
    while (course->walker.mover.velocity.z != 0) {
        if (!course_tick(course)) {
            return HUGE_VAL;
        }
    }
    return fabs(feet_of(course).z);
}

void measure_walker(Course *course) {
    course->max_run_time = MAX_RUN_TIME;
    const TrialStyle plain = {false, false};
    const double air_jumps = course->tuning.air_jumps;
    course->tuning.air_jumps = 0; /* Otherwise a late press would make an air jump. */
    const double step = largest_size(course, climbs_step, plain);
    measure_jump(course);
    print_metric(course, "longest_gap_walking", largest_size(course, crosses_gap, plain), "m");
    print_metric(course, "longest_gap_sprinting",
                 largest_size(course, crosses_gap, (TrialStyle){true, false}), "m");
    print_metric(course, "highest_step", step, "m");
    print_metric(course, "highest_ledge", fmax(largest_size(course, reaches_ledge, plain), step),
                 "m");
    print_metric(course, "lowest_crawl_space", largest_size(course, is_too_low, plain), "m");
    print_metric(course, "stopping_distance_walking", stopping_distance(course, false), "m");
    print_metric(course, "stopping_distance_sprinting", stopping_distance(course, true), "m");
    course->tuning.air_jumps = air_jumps;
    if (air_jumps > 0 || course->tuning.dash_distance > 0) {
        print_metric(course, "longest_gap_with_air_moves",
                     largest_size(course, crosses_gap, (TrialStyle){true, true}), "m");
        print_metric(course, "highest_ledge_with_air_moves",
                     largest_size(course, reaches_ledge, (TrialStyle){false, true}), "m");
    }
}
