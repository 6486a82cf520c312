/* Measures what the walker can do. Each limit is the largest obstacle that some timing of the
 * buttons gets past. */
#include "metrics/measure.h"

#include <tread/vector.h>

#define MAX_RUN_TIME 60.0 /* The limit on a run, in s. */

/* The number of timings that are tried for each jump. */
#define TIMINGS 48

/* A shaft is judged by this many wall jumps. Its walls are SHAFT_HEIGHT high, in m, and leave the
 * capsule at least SHAFT_PLAY radii to each side. */
#define SHAFT_JUMPS 5
#define SHAFT_HEIGHT 1e3
#define SHAFT_PLAY 0.05

static TreadVec3 feet_of(const Course *course) { return course->walker.mover.position; }
static bool is_grounded(const Course *course) { return course->walker.mover.ground.touching; }

/* Spends an air move if the walker is falling and is no higher than `height`. */
static void use_air_move(Course *course, double height) {
    const TreadWalker *walker = &course->walker;
    if (is_grounded(course) || (walker->gait != TREAD_WALKING && walker->gait != TREAD_GLIDING) ||
        walker->mover.velocity.y > 0 || feet_of(course).y > height) {
        return;
    }
    course_press(walker->air_jumps < course->tuning.air_jumps ? &course->command.jump
                                                              : &course->command.dash);
}

/* Jumps off a wall once: as a wall run ends, or else as the rise ends. */
static void use_wall(Course *course, bool *has_jumped) {
    const TreadWalker *walker = &course->walker;
    if (!*has_jumped && course->tuning.wall_jump_speed > 0 && walker->gait != TREAD_WALL_RUNNING &&
        walker->mover.velocity.y < 0) {
        course_press(&course->command.jump);
        *has_jumped = true;
    }
}

/* Jumps, and steps until the walker lands or has fallen too far. Returns false if it fell too
 * far. */
static bool jump(Course *course, TrialStyle style, double air_move_height) {
    const double lowest =
        -course->tuning.mantle_reach - course->tuning.hang_reach - 2 * course->tuning.height;
    bool has_left_wall = false;
    course_press(&course->command.jump);
    while (course_tick(course) && !is_grounded(course) && feet_of(course).y > lowest) {
        course->command.crouch.held = style.tucks;
        if (course->walker.gait == TREAD_HANGING) {
            course_press(&course->command.jump);
        } else if (style.uses_air_moves) {
            use_air_move(course, air_move_height);
        }
        use_wall(course, &has_left_wall);
    }
    return feet_of(course).y > lowest;
}

/* Tries jumps from the last tick before the edge to the end of the coyote time. A walker that can
 * run on a wall has one beside it. */
static bool crosses_gap(Course *course, TrialStyle style, double width) {
    course_reset(course, 0);
    course_add_box(course, -width, -COURSE_EXTENT, -100, 0);
    if (course->tuning.wall_run_time > 0) {
        course_add_side_wall(course, 1.1 * course->tuning.radius);
    }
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

/* Returns the distance that a crouch at a sprint slides on horizontal ground. */
static double slide_length(Course *course) {
    course_reset(course, -COURSE_EXTENT);
    course_start_running(course, 0, true);
    course->command.crouch.held = true;
    double length = 0;
    while (course_tick(course)) {
        if (course->walker.gait != TREAD_SLIDING) {
            return length;
        }
        length = -feet_of(course).z;
    }
    return HUGE_VAL;
}

/* Returns the distance that a steady glide at a sprint covers for each metre that it sinks. */
static double glide_ratio(Course *course) {
    const TreadVec3 *velocity = &course->walker.mover.velocity;
    course_reset(course, COURSE_EXTENT / 4);
    course_start_running(course, 0, true);
    course_press(&course->command.jump);
    while (course_tick(course)) {
    }
    return velocity->y < 0 ? velocity->z / velocity->y : HUGE_VAL;
}

/* Jumps from wall to wall between z = 0 and z = `width`, with the stick toward the next wall, and
 * returns whether the last jump starts higher than the first. */
static bool climbs_shaft(Course *course, TrialStyle style, double width) {
    const TreadMover *mover = &course->walker.mover;
    (void)style;
    if (width <= 2 * course->tuning.radius * (1 + SHAFT_PLAY)) {
        return true;
    }
    course_reset(course, -COURSE_EXTENT);
    course_add_box(course, 0, -COURSE_EXTENT, -1, SHAFT_HEIGHT);
    course_add_box(course, width, COURSE_EXTENT, -1, SHAFT_HEIGHT);
    course_start(course, course->tuning.radius * (1 + SHAFT_PLAY));
    course->command.forward = 1;
    course_press(&course->command.jump);
    double heights[SHAFT_JUMPS] = {0};
    int jumps = 0;
    while (jumps < SHAFT_JUMPS && course_tick(course) && !is_grounded(course)) {
        if (mover->obstacle.touching && mover->obstacle.normal.z * course->command.forward > 0 &&
            mover->velocity.y <= 0) {
            heights[jumps++] = feet_of(course).y;
            course_press(&course->command.jump);
            course->command.forward *= -1;
        }
    }
    return jumps == SHAFT_JUMPS && heights[SHAFT_JUMPS - 1] > heights[0];
}

/* A tuck gains height, but a crouching walker cannot hang, so the better of the two counts. */
static double best_size(Course *course, Trial *succeeds, TrialStyle style) {
    const double upright = largest_size(course, succeeds, style);
    style.tucks = true;
    return course->tuning.crouch_tuck != 0 ? fmax(upright, largest_size(course, succeeds, style))
                                           : upright;
}

/* Returns the tuning without the moves that keep a walker in the air, which have metrics of their
 * own. A held or late jump would otherwise set them off. */
static TreadWalkerTuning with_one_jump(TreadWalkerTuning tuning) {
    tuning.air_jumps = tuning.glide_speed = tuning.wall_jump_speed = tuning.wall_run_time = 0;
    return tuning;
}

static void measure_one_jump(Course *course) {
    const TrialStyle plain = {0};
    const double step = largest_size(course, climbs_step, plain);
    measure_jump(course);
    print_metric(course, "longest_gap_walking", best_size(course, crosses_gap, plain), "m");
    print_metric(course, "longest_gap_sprinting",
                 best_size(course, crosses_gap, (TrialStyle){.sprints = true}), "m");
    print_metric(course, "highest_step", step, "m");
    print_metric(course, "highest_ledge", fmax(best_size(course, reaches_ledge, plain), step), "m");
    print_metric(course, "lowest_crawl_space", largest_size(course, is_too_low, plain), "m");
    print_metric(course, "stopping_distance_walking", stopping_distance(course, false), "m");
    print_metric(course, "stopping_distance_sprinting", stopping_distance(course, true), "m");
}

static void measure_air_moves(Course *course, const TreadWalkerTuning *tuning) {
    course->tuning = with_one_jump(*tuning);
    course->tuning.air_jumps = tuning->air_jumps;
    course->tuning.glide_speed = tuning->glide_speed;
    if (tuning->air_jumps > 0 || tuning->dash_distance > 0 || tuning->glide_speed > 0) {
        print_metric(
            course, "longest_gap_with_air_moves",
            best_size(course, crosses_gap, (TrialStyle){.sprints = true, .uses_air_moves = true}),
            "m");
        print_metric(course, "highest_ledge_with_air_moves",
                     best_size(course, reaches_ledge, (TrialStyle){.uses_air_moves = true}), "m");
    }
    if (tuning->glide_speed > 0) {
        print_metric(course, "glide_ratio", glide_ratio(course), "m/m");
    }
}

static void measure_wall_moves(Course *course, const TreadWalkerTuning *tuning) {
    const TrialStyle plain = {0};
    course->tuning = with_one_jump(*tuning);
    if (tuning->wall_jump_speed > 0) {
        const double without = best_size(course, reaches_ledge, plain);
        course->tuning.wall_jump_speed = tuning->wall_jump_speed;
        print_metric(course, "highest_ledge_with_wall_jump",
                     fmax(without, best_size(course, reaches_ledge, plain)), "m");
        print_metric(course, "widest_shaft", largest_size(course, climbs_shaft, plain), "m");
    }
    course->tuning.wall_run_time = tuning->wall_run_time;
    if (tuning->wall_run_time > 0) {
        print_metric(course, "longest_gap_with_wall_run",
                     largest_size(course, crosses_gap, (TrialStyle){.sprints = true}), "m");
    }
}

void measure_walker(Course *course) {
    const TreadWalkerTuning tuning = course->tuning;
    course->max_run_time = MAX_RUN_TIME;
    course->tuning = with_one_jump(tuning);
    measure_one_jump(course);
    measure_air_moves(course, &tuning);
    measure_wall_moves(course, &tuning);
    if (tuning.slide_friction > 0) {
        print_metric(course, "slide_length", slide_length(course), "m");
    }
}
