#include "motion_checker.h"
#include "test.h"

/* Spans are judged when they are this long, in seconds. */
#define IDLE_SPAN 0.5
#define HANGING_SPAN 1.0
#define VELOCITY_SPAN 0.25

/* A body that moves less than this many metres in a span has stayed put. */
#define STAYING_PUT 0.01

/* Speeds below this, in m/s, are too small for a player to judge. */
#define SLOW 1.0

/* A surface this near the capsule, in metres, is in contact with it. */
#define CONTACT_MARGIN 5e-3

/* A gap must leave this many metres on each side of the capsule to be open. */
#define GAP_MARGIN 2e-3

static double squared(double x) { return x * x; }

static TreadVec3 horizontal_part(TreadVec3 v) { return xyz(v.x, 0, v.z); }

static TreadVec3 raised(TreadVec3 point, double by) { return xyz(point.x, point.y + by, point.z); }

static double max_gradient(const MotionChecker *motion) {
    return tan(motion->limits.max_slope_degrees * TREAD_DEGREES);
}

/* A face that is built right at the slope limit may count as either walkable or steep. */
static double min_walkable_y(const MotionChecker *motion, double margin_degrees) {
    return cos((motion->limits.max_slope_degrees + margin_degrees) * TREAD_DEGREES);
}

static MotionSpan span_from(MotionSample sample) { return (MotionSpan){.start = sample}; }

static void extend(MotionSpan *span, const MotionChecker *motion, const MotionSample *sample) {
    const double dt = motion->limits.dt;
    span->time += dt;
    span->predicted = tread_add(
        span->predicted, tread_scale(tread_add(motion->last.velocity, sample->velocity), dt / 2));
    span->path += tread_length(tread_sub(sample->feet, motion->last.feet));
}

static double span_distance(const MotionSpan *span, const MotionSample *sample) {
    return tread_length(tread_sub(sample->feet, span->start.feet));
}

MotionChecker motion_checker_start(Checker *checker, MotionLimits limits, MotionSample first) {
    const MotionSpan span = span_from(first);
    return (MotionChecker){checker,
                           limits,
                           first,
                           .idle = span,
                           .flight = span,
                           .recent = span,
                           .foothold = first.feet};
}

/* With no input, a body on the ground stops exactly, and any other body gets somewhere. */
static bool is_restless(MotionChecker *motion, const MotionSample *sample) {
    const bool is_idle =
        !sample->has_input && !sample->is_launched && sample->height == motion->last.height;
    motion->idle_ground_time =
        is_idle && sample->is_grounded ? motion->idle_ground_time + motion->limits.dt : 0;
    if (motion->idle_ground_time > motion->limits.stop_time &&
        !same_bits(sample->feet, motion->last.feet)) {
        return true;
    }
    extend(&motion->idle, motion, sample);
    const MotionSpan idle = motion->idle;
    if (!is_idle || idle.time >= IDLE_SPAN) {
        motion->idle = span_from(*sample);
    }
    return is_idle && idle.time >= IDLE_SPAN && tread_length(idle.start.velocity) < SLOW &&
           idle.path > 10 * STAYING_PUT && span_distance(&idle, sample) < STAYING_PUT;
}

static bool hangs(MotionChecker *motion, const MotionSample *sample) {
    extend(&motion->flight, motion, sample);
    const MotionSpan flight = motion->flight;
    const bool is_falling =
        !sample->is_grounded && !sample->is_launched && sample->velocity.y <= 0 &&
        !(motion->limits.can_surf && sample->has_input && xz_length(sample->velocity) > SLOW);
    if (!is_falling || flight.time >= HANGING_SPAN) {
        motion->flight = span_from(*sample);
    }
    return is_falling && flight.time >= HANGING_SPAN &&
           flight.start.feet.y - sample->feet.y < STAYING_PUT;
}

/* Contacts make single ticks disagree by a little, so the velocity is judged over a span, and tick
 * by tick only for a body that stays put. */
static bool has_false_velocity(MotionChecker *motion, const MotionSample *sample) {
    const MotionLimits *limits = &motion->limits;
    const double speed = fmin(tread_length(motion->last.velocity), tread_length(sample->velocity));
    const bool is_stalled =
        speed > SLOW &&
        tread_length(tread_sub(sample->feet, motion->last.feet)) < speed * limits->dt / 10;
    motion->stalled_ticks = is_stalled ? motion->stalled_ticks + 1 : 0;
    extend(&motion->recent, motion, sample);
    const MotionSpan recent = motion->recent;
    if (sample->is_launched || recent.time >= VELOCITY_SPAN) {
        motion->recent = span_from(*sample);
    }
    if (sample->is_launched || recent.time < VELOCITY_SPAN) {
        return motion->stalled_ticks > 2;
    }
    const TreadVec3 error = tread_sub(tread_sub(sample->feet, recent.start.feet), recent.predicted);
    return motion->stalled_ticks > 2 || xz_length(error) > limits->radius + recent.path / 4;
}

/* In the air, speed comes only from the stick and from height that is lost. An edge slows a fall
 * for up to a radius without taking its speed. */
static bool gains_energy(MotionChecker *motion, const MotionSample *sample) {
    const MotionLimits *limits = &motion->limits;
    const MotionSample *last = &motion->last;
    const double kinetic = squared(tread_length(sample->velocity)) / 2;
    const double old_speed = xz_length(last->velocity);
    if (sample->is_launched) {
        motion->energy = kinetic;
        return false;
    }
    if (last->is_grounded) {
        const double steered = fmax(old_speed, limits->top_speed) +
                               limits->acceleration * limits->dt * limits->can_surf;
        motion->energy = kinetic;
        return xz_length(sample->velocity) > (sample->has_input ? steered : old_speed) + SLOW ||
               sample->velocity.y > SLOW;
    }
    const double gain =
        sample->has_input ? fmin(limits->air_acceleration * limits->dt, limits->top_speed) : 0;
    const double descent = last->feet.y - sample->feet.y;
    const double margin = limits->gravity * limits->radius + squared(limits->gravity * limits->dt);
    motion->energy += (old_speed + gain / 2) * gain + limits->gravity * fmax(descent, 0);
    const bool has_gained = kinetic > motion->energy + margin;
    motion->energy = fmin(motion->energy, kinetic);
    return has_gained;
}

/* Returns whether the capsule could go on for a little, turning or sloping by well under what would
 * stop it. */
static bool has_open_path(const MotionChecker *motion, const MotionSample *sample,
                          TreadVec3 direction) {
    const double radius = motion->limits.radius;
    const double reach = radius / 4;
    const TreadVec3 side = xyz(-direction.z, 0, direction.x);
    const TreadVec3 start = raised(sample->feet, GAP_MARGIN);
    const int max_tilt = sample->is_grounded ? 2 : 0;
    for (int turn = -2; turn <= 2; turn++) {
        for (int tilt = -max_tilt; tilt <= max_tilt; tilt++) {
            const TreadVec3 path = raised(tread_add(direction, tread_scale(side, turn / 4.0)),
                                          tilt * 0.35 * max_gradient(motion));
            int clear = 0;
            while (clear < 4 &&
                   checker_overlap(motion->checker,
                                   tread_add(start, tread_scale(path, reach * (clear + 1) / 4)),
                                   radius + GAP_MARGIN, sample->height) == 0) {
                clear++;
            }
            if (clear == 4) {
                return true;
            }
        }
    }
    return false;
}

/* Returns whether a contact faces a capsule that goes on in a direction. An open slope that could
 * be walked up does not count. */
static bool is_faced_at(const MotionChecker *motion, TreadVec3 feet, double height,
                        TreadVec3 direction) {
    const double radius = motion->limits.radius;
    const double reach = radius / 4;
    const TreadVec3 ahead = tread_add(feet, tread_scale(direction, reach));
    if (checker_overlap(motion->checker, ahead, radius, height) <= reach / 10) {
        return false;
    }
    return checker_overlap(motion->checker, raised(ahead, reach * max_gradient(motion)), radius,
                           height) > 0 ||
           checker_distance_by_slope(motion->checker, raised(ahead, radius / 2),
                                     raised(ahead, height - radius), min_walkable_y(motion, -0.01),
                                     false, radius) < radius;
}

/* The contact may have come anywhere in the tick. A flat foot stands above some of its contacts, so
 * the capsule is also lowered onto them. */
static bool is_faced(const MotionChecker *motion, const MotionSample *sample, TreadVec3 direction) {
    const double radius = motion->limits.radius;
    const TreadVec3 moved = tread_sub(sample->feet, motion->last.feet);
    for (int i = 0; i <= 8; i++) {
        TreadVec3 feet = tread_add(motion->last.feet, tread_scale(moved, i / 8.0));
        if (is_faced_at(motion, feet, sample->height, direction)) {
            return true;
        }
        while (sample->is_grounded && feet.y > sample->feet.y - radius &&
               checker_overlap(motion->checker, raised(feet, -radius / 50), radius,
                               sample->height) == 0) {
            feet.y -= radius / 50;
        }
        if (is_faced_at(motion, feet, sample->height, direction)) {
            return true;
        }
    }
    return false;
}

/* The body may brake, and brake again if a wall leads it against its stick. */
static bool stops_dead(const MotionChecker *motion, const MotionSample *sample) {
    const MotionLimits *limits = &motion->limits;
    const TreadVec3 velocity = horizontal_part(motion->last.velocity);
    const double speed = tread_length(velocity);
    const double braking = 2 * fmax(limits->acceleration, limits->air_acceleration) * limits->dt;
    return !sample->is_launched && speed > 2 * SLOW &&
           xz_length(sample->velocity) < (speed - braking) / 4 &&
           !is_faced(motion, sample, tread_scale(velocity, 1 / speed)) &&
           has_open_path(motion, sample, tread_scale(velocity, 1 / speed));
}

/* The search runs down from the base's centre, since a flat foot stands above an edge. */
static bool is_foothold(const MotionChecker *motion, TreadVec3 feet) {
    const double reach = motion->limits.radius + CONTACT_MARGIN;
    return checker_distance_by_slope(motion->checker, raised(feet, motion->limits.radius), feet,
                                     min_walkable_y(motion, 0.01), true, reach) < reach;
}

/* From a foothold, the feet may rise by a step, and by a slope over the distance from there. The
 * supporting contact may be a radius ahead of the feet. */
static double highest_from(const MotionChecker *motion, TreadVec3 foothold, TreadVec3 feet) {
    return foothold.y + motion->limits.step_height +
           max_gradient(motion) * (xz_length(tread_sub(feet, foothold)) + motion->limits.radius);
}

/* A fast body can take two steps in one tick. Returns whether the tick passed a place where the
 * capsule fits, which is a step above the last foothold and a step below the sample. */
static bool has_passed_foothold(const MotionChecker *motion, const MotionSample *sample) {
    const MotionSample *last = &motion->last;
    for (int i = 1; i < 8 && last->is_grounded && sample->is_grounded; i++) {
        TreadVec3 feet =
            tread_add(last->feet, tread_scale(tread_sub(sample->feet, last->feet), i / 8.0));
        feet.y = motion->foothold.y + motion->limits.step_height + CONTACT_MARGIN;
        while (sample->feet.y <= highest_from(motion, feet, sample->feet)) {
            if (is_foothold(motion, feet) &&
                checker_overlap(motion->checker, feet, motion->limits.radius, sample->height) ==
                    0) {
                return true;
            }
            feet.y -= CONTACT_MARGIN / 2;
        }
    }
    return false;
}

/* Each launch adds to the height that steps and slopes allow. */
static bool climbs_too_high(MotionChecker *motion, const MotionSample *sample) {
    const double launch = squared(fmax(sample->velocity.y, 0)) / (2 * motion->limits.min_gravity);
    if (sample->is_launched) {
        motion->headroom = sample->feet.y - motion->foothold.y + launch;
    }
    const double highest =
        fmax(motion->headroom, 0) + highest_from(motion, motion->foothold, sample->feet);
    const bool is_too_high = sample->feet.y > highest && !has_passed_foothold(motion, sample);
    if (is_foothold(motion, sample->feet)) {
        motion->foothold = sample->feet;
        motion->headroom = launch;
    }
    return is_too_high;
}

MotionFault motion_check(MotionChecker *motion, MotionSample sample) {
    const bool faults[MOTION_FAULT_COUNT] = {[NOT_AT_REST] = is_restless(motion, &sample),
                                             [HANGS_IN_AIR] = hangs(motion, &sample),
                                             [FALSE_VELOCITY] = has_false_velocity(motion, &sample),
                                             [GAINS_ENERGY] = gains_energy(motion, &sample),
                                             [STOPS_DEAD] = stops_dead(motion, &sample),
                                             [CLIMBS_TOO_HIGH] = climbs_too_high(motion, &sample)};
    motion->last = sample;
    for (int fault = 0; fault < MOTION_FAULT_COUNT; fault++) {
        if (faults[fault]) {
            return (MotionFault)fault;
        }
    }
    return NO_FAULT;
}

const char *motion_fault_name(MotionFault fault) {
    static const char *const NAMES[MOTION_FAULT_COUNT] = {
        "no fault",     "not at rest", "hangs in the air", "false velocity",
        "gains energy", "stops dead",  "climbs too high"};
    return NAMES[fault];
}
