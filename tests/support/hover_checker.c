#include "hover_checker.h"

#define GRAVITY 9.8

/* A character that has had no input on the ground for SETTLING_TIME seconds must then stay within
 * REST_DISTANCE metres for REST_TIME seconds. */
#define SETTLING_TIME 1.5
#define REST_TIME 0.5
#define REST_DISTANCE 1e-3

/* The character gets this many seconds without input to reach such a rest. */
#define MAX_IDLE_TIME 20.0

/* A swimmer that is slower than this, in m/s, has floated up as far as it can. */
#define AFLOAT_SPEED 0.01

#define MAX_TILT_DEGREES 60

static void report(HoverChecker *checker, const char *fault, double amount) {
    if (checker->fault == NULL) {
        checker->fault = fault;
        checker->amount = amount;
    }
}

static TreadVec3 above(TreadVec3 point, double height) {
    return xyz(point.x, point.y + height, point.z);
}

static double standing_height(const Actor *actor) {
    return actor->body.pose.position.y - actor->tuning.height / 2 - actor->tuning.ride_height;
}

static double energy_at(const Actor *actor, TreadVec3 velocity) {
    const double speed = fmax(xz_length(velocity), actor->tuning.sprint_speed);
    return speed * speed / 2 + GRAVITY * standing_height(actor);
}

static double apex_of(const Actor *actor, double rise) {
    return standing_height(actor) + fmax(rise, 0) * rise / (2 * GRAVITY);
}

static bool is_driven(const Actor *actor, uint32_t flags) {
    return (actor->command.drive.flags & flags) != 0;
}

/* Returns whether the water, a mantle or a drive holds the character up. */
static bool is_held_up(const Actor *actor) {
    return actor->hover.gait == TREAD_SWIMMING || actor->hover.gait == TREAD_MANTLING ||
           is_driven(actor, TREAD_DRIVE_VERTICAL);
}

void hover_checker_start(HoverChecker *checker) {
    const Actor *actor = checker->actor;
    checker->max_height = fmax(actor->feet.y + 1, apex_of(actor, actor->velocity.y));
    checker->max_energy = energy_at(actor, actor->velocity);
    checker->walkable_height = actor->feet.y + 2;
    checker->step_start = actor->feet;
}

void hover_checker_allow(HoverChecker *checker, TreadVec3 velocity) {
    const Actor *actor = checker->actor;
    const double apex = apex_of(actor, velocity.y) + actor->tuning.ride_height;
    checker->max_height = fmax(checker->max_height, apex);
    checker->walkable_height = fmax(checker->walkable_height, apex + 1);
    checker->max_energy =
        fmax(checker->max_energy, energy_at(actor, velocity)) + velocity.y * velocity.y / 2;
}

static double overlap_of(const HoverChecker *checker) {
    const TreadHoverTuning *tuning = &checker->actor->tuning;
    return checker_overlap(checker->level,
                           above(checker->actor->body.pose.position, -tuning->height / 2),
                           tuning->radius, tuning->height);
}

/* An engine takes seconds to undo the last millimetres of an overlap, and moves the body as it
 * does. */
static void check_rest(HoverChecker *checker, bool is_idle) {
    const Actor *actor = checker->actor;
    const double dt = checker->dt;
    const bool is_supported = actor->hover.gait == TREAD_SWIMMING
                                  ? tread_length(actor->velocity) < AFLOAT_SPEED
                                  : actor->grounded;
    is_idle &= !checker->has_rested; /* The next spell without input is judged afresh. */
    checker->idle_time = is_idle ? checker->idle_time + dt : 0;
    checker->settled_time = is_idle && is_supported ? checker->settled_time + dt : 0;
    checker->has_rested = checker->settled_time > SETTLING_TIME + REST_TIME;
    const double moved = tread_length(tread_sub(actor->feet, checker->rest_position));
    if (checker->settled_time <= SETTLING_TIME) {
        checker->rest_position = actor->feet;
        checker->rest_overlap =
            checker->settled_time + dt > SETTLING_TIME ? overlap_of(checker) : 0;
    } else if (moved > REST_DISTANCE + 2 * checker->rest_overlap) {
        report(checker, "moves without input", moved);
    }
    if (checker->idle_time > MAX_IDLE_TIME) {
        report(checker, "never settles", checker->idle_time);
    }
}

static void check_falls(HoverChecker *checker) {
    const Actor *actor = checker->actor;
    checker->hang_time += checker->dt;
    if (actor->grounded || is_held_up(actor) ||
        tread_length(tread_sub(actor->feet, checker->hang_position)) > 0.02) {
        checker->hang_position = actor->feet;
        checker->hang_time = 0;
    } else if (checker->hang_time > 1) {
        report(checker, "stays put while falling", 1);
    }
}

/* A jump may add the speed of a climb at the slope limit. Without a jump or a push, the character
 * rises no more than a step above where the ground left it. */
static void check_energy(HoverChecker *checker, const Actor *before) {
    const Actor *actor = checker->actor;
    const TreadHoverTuning *tuning = &actor->tuning;
    const double step = 1.25 * tuning->ride_height;
    if (is_driven(actor, TREAD_DRIVE_JUMP)) {
        hover_checker_allow(checker, actor->command.drive.velocity);
    } else if (is_held_up(actor)) {
        hover_checker_allow(checker, actor->velocity);
        checker->max_energy = energy_at(actor, actor->velocity) + pow(actor->velocity.y, 2) / 2;
    } else if (actor->hover.events & TREAD_EVENT_JUMP) {
        const double max_rise = tuning->jump_speed + 1 + 1.2 * xz_length(before->velocity);
        const double apex = apex_of(actor, fmin(actor->velocity.y, max_rise)) + step;
        checker->max_height = fmax(checker->max_height, apex);
        checker->walkable_height = fmax(checker->walkable_height, apex + step);
    } else if (actor->grounded) {
        checker->max_height =
            standing_height(actor) + step + 2 * fmax(actor->velocity.y, 0) * checker->dt;
    } else if (standing_height(actor) > checker->max_height) {
        report(checker, "is launched upward", actor->velocity.y);
    }
    const double speed = xz_length(actor->velocity);
    const double energy = speed * speed / 2 + GRAVITY * standing_height(actor);
    if (speed > xz_length(before->velocity) && energy > checker->max_energy + 10) {
        report(checker, "is launched sideways", speed);
    }
    checker->max_energy =
        fmax(actor->grounded && speed <= tuning->sprint_speed ? -HUGE_VAL : checker->max_energy,
             energy_at(actor, actor->velocity));
}

/* Returns whether the capsule, as it was, would meet nothing in two ticks at a velocity. */
static bool is_path_clear(const HoverChecker *checker, const Actor *before, TreadVec3 velocity) {
    const TreadHoverTuning *tuning = &before->tuning;
    const double dt = checker->dt;
    const double half_axis = tuning->height / 2 - tuning->radius;
    const double margin = 0.03 + half_axis * sin(before->tilt * TREAD_DEGREES);
    double distance = HUGE_VAL;
    for (int i = 1; i <= 8; i++) {
        const TreadVec3 ahead = tread_scale(xyz(velocity.x, 0, velocity.z), i * dt / 4);
        EACH(double, rise, 0, velocity.y * i * dt / 4) {
            const TreadVec3 centre = above(tread_add(before->body.pose.position, ahead), *rise);
            distance =
                fmin(distance, checker_distance(checker->level, above(centre, -half_axis),
                                                above(centre, half_axis), 2 * tuning->radius));
        }
    }
    return distance > tuning->radius + margin;
}

/* The stick alone can slow the character by 50 m/s² at most. A drive sets the velocity instead. */
static void check_not_stopped(HoverChecker *checker, const Actor *before) {
    const Actor *actor = checker->actor;
    const bool has_drive = is_driven(actor, TREAD_DRIVE_HORIZONTAL | TREAD_DRIVE_JUMP);
    const TreadVec3 wanted = has_drive ? actor->command.drive.velocity : before->velocity;
    const double speed = xz_length(wanted);
    if (speed >= 1 && xz_length(actor->velocity) <= speed / 2 - 50 * checker->dt &&
        actor->hover.gait != TREAD_MANTLING && is_path_clear(checker, before, wanted) &&
        is_path_clear(checker, before, before->velocity)) {
        report(checker, "is stopped by nothing", speed);
    }
}

/* Returns whether walkable ground is within two radii of the feet, give or take a step in height.
 * A search also answers for the places round it, as far as the distance had room to spare. */
static bool is_near_walkable(HoverChecker *checker, double step) {
    const TreadVec3 feet = checker->actor->feet;
    const double reach = 2 * checker->actor->tuning.radius;
    if (tread_length(tread_sub(feet, checker->search_position)) >= checker->search_room) {
        checker->search_position = feet;
        checker->search_room = reach - checker_distance(checker->walkable, above(feet, -step),
                                                        above(feet, step), reach);
    }
    return checker->search_room > 0;
}

/* Steep faces may support the character in a crease, but only walkable ground leads far up. A rise
 * within 5 cm of horizontal distance is one step. */
static void check_climb(HoverChecker *checker) {
    const Actor *actor = checker->actor;
    const TreadHoverTuning *tuning = &actor->tuning;
    const double step = tuning->ride_height + 0.3 * tuning->radius;
    const TreadVec3 feet = actor->feet;
    if (is_near_walkable(checker, step)) {
        checker->walkable_height = fmax(checker->max_height, feet.y) + 2 * step;
    } else if (actor->grounded && feet.y > checker->walkable_height) {
        report(checker, "climbs steep ground", feet.y - checker->walkable_height);
    }
    if (!actor->grounded || is_held_up(actor) ||
        xz_length(tread_sub(feet, checker->step_start)) > 0.05) {
        checker->step_start = feet;
    } else if (feet.y - checker->step_start.y > step + tuning->ride_height) {
        report(checker, "climbs a wall", feet.y - checker->step_start.y);
    }
}

/* The character swims in water that reaches its chin, and never in less than half its height. */
static void check_water(HoverChecker *checker, const Actor *before) {
    const Actor *actor = checker->actor;
    const double depth = (checker->water_level - before->feet.y) /
                         (actor->tuning.height + actor->tuning.ride_height);
    const bool swims = actor->hover.gait == TREAD_SWIMMING;
    if (swims ? depth < 0.4
              : depth > 0.85 && (before->hover.volumes.kinds & TREAD_KIND_WATER) &&
                    actor->hover.gait != TREAD_MANTLING) {
        report(checker, swims ? "swims out of water" : "walks under water", depth);
    }
}

/* Every reported point is on the level, and the ground comes first. */
static void check_report(HoverChecker *checker) {
    const Actor *actor = checker->actor;
    const TreadReport *made = &actor->report;
    if (actor->grounded != (made->count > 0 && made->collisions[0].is_ground)) {
        report(checker, "reports the wrong ground", made->count);
    }
    for (uint32_t i = 0; i < made->count; i++) {
        const TreadVec3 point = made->collisions[i].point;
        if (checker_distance(checker->level, point, point, 0.02) > 0.01) {
            report(checker, "reports a point in the air", i);
        }
    }
}

void hover_check(HoverChecker *checker, const Actor *before, bool is_idle) {
    check_rest(checker, is_idle);
    check_falls(checker);
    check_energy(checker, before);
    check_not_stopped(checker, before);
    check_climb(checker);
    check_water(checker, before);
    if (checker->actor->wants_report) {
        check_report(checker);
    }
    if (checker->actor->tilt > MAX_TILT_DEGREES) {
        report(checker, "tips over", checker->actor->tilt);
    }
}
