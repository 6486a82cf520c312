#include "pilot/pursuit.h"
#include "base/trig.h"

/* The driver steers for a point this far ahead, in car lengths or in seconds, whichever is
 * farther. */
#define LOOK_AHEAD_LENGTHS 1.3
#define LOOK_AHEAD_SECONDS 0.35
#define STUNT_LOOK_AHEAD_SECONDS 0.2

/* A path curls if the point ahead is out of the car's plane by an angle with this sine. */
#define MIN_CURL_SINE 0.2

/* A sticking car is on a stunt if its road's normal has less than this Y, which is 30 degrees. */
#define MAX_STUNT_Y 0.866

/* The driver merges into a lane over at least this many times its distance from that lane. */
#define MERGE_RATIO 1.5

/* However well a car can corner, the driver asks for no more than this many times gravity. */
#define MAX_CORNERING_G 1.5

/* Curvature is measured between points this many samples apart, so that no bend is missed between
 * two samples. */
#define CHORD_SAMPLES 3U
#define MAX_SAMPLES 512

/* The top speed in reverse, in m/s. */
#define REVERSE_SPEED 3.0

/* Below this speed, in m/s, the brake is released, because it would soon act as reverse gear. */
#define MIN_BRAKING_SPEED 0.5

static bool is_on_stunt(const RoutePath *path, const TreadCar *car) {
    return car->is_sticking && car->memory.is_turned &&
           vec_dot(path->axes.y, path->home_up) < MAX_STUNT_Y;
}

double tr_braking_deceleration(const DriverContext *context, const TreadCar *car) {
    return context->driver->daring * context->tuning->brake * min_d(car->grip, 1);
}

/* Returns whether the controls would turn the car in the air, where a driver lets go of them. */
static bool has_air_control(const TreadCar *car, const TreadCarTuning *tuning) {
    return tuning->air_turn_rate > 0 && !car->ground.touching;
}

/* Returns the offset from a car to the point of a lane at a cursor. Where a spatial path curls up
 * or down, it is unrolled onto the car's plane, so that a loop looks straight. */
static Vec3 lane_point(const RoutePath *path, const TreadCar *car, const TreadProgress *progress,
                       const PathCursor *cursor, double lane) {
    Vec3 offset = axes_to_local(&path->axes, vec_sub(cursor_point(path, cursor), car->position));
    Vec3 along = axes_to_local(&path->axes, cursor->direction);
    if (path->is_spatial && fabs(offset.y) > MIN_CURL_SINE * vec_length(offset)) {
        along = vec_normalize(path_horizontal(path, tr_cursor_at(path, progress).direction));
        const double ahead = vec_dot(offset, along);
        offset = vec_add_scaled(offset, along, sqrt(ahead * ahead + offset.y * offset.y) - ahead);
    }
    return vec_add_scaled(horizontal(offset), vec(-along.z, 0, along.x), lane);
}

double tr_steer_for(const DriverContext *context, const TreadCar *car,
                    const TreadProgress *progress, double lane) {
    const RoutePath *path = &context->path;
    const TreadCarTuning *tuning = context->tuning;
    if (has_air_control(car, tuning)) {
        return 0;
    }
    const Vec3 velocity = path_horizontal(path, car->velocity);
    const double speed = vec_length(velocity);
    const double seconds =
        (is_on_stunt(path, car) ? STUNT_LOOK_AHEAD_SECONDS : LOOK_AHEAD_SECONDS) +
        tuning->steering_time;
    const double look_ahead = max_d(max_d(LOOK_AHEAD_LENGTHS * tuning->length, seconds * speed),
                                    MERGE_RATIO * fabs(lane - progress->offset));
    PathCursor cursor = tr_cursor_at(path, progress);
    tr_cursor_advance(path, &cursor, look_ahead);
    const Vec3 to_target = lane_point(path, car, progress, &cursor, lane);
    /* Steer by the velocity and not by the facing, which differs from it in a slide. */
    const SinCos yaw = tr_sin_cos(car->yaw);
    const Vec3 heading = car->speed > 1 ? vec_normalize(velocity) : vec(-yaw.sin, 0, -yaw.cos);
    const double right = vec_cross(to_target, heading).y;
    const double lock = full_lock(tuning, speed);
    if (vec_dot(to_target, heading) <= 0 || lock == 0) {
        return right < 0 ? -1 : 1;
    }
    /* This is the curvature of the arc through the target, made tighter if the target is far
     * away. */
    const double curvature =
        2 * right / (vec_length(to_target) * min_d(vec_length(to_target), 2 * look_ahead));
    return clamp(curvature * tuning->wheelbase / lock, -1, 1);
}

static double usable_cornering(const DriverContext *context, const TreadCar *car) {
    const TreadCarTuning *tuning = context->tuning;
    const double max_cornering = min_d(tuning->cornering, MAX_CORNERING_G * tuning->gravity);
    return context->driver->daring * min_d(max_cornering, cornering_on(tuning, car->grip));
}

/* Returns the square of the route's own speed limit at a cursor. */
static double speed_limit2(const RoutePath *path, const PathCursor *cursor) {
    const double limit = path->route->points[cursor->to].speed;
    if (cursor_is_on_last_segment(path, cursor) && cursor->along >= cursor->length) {
        return 0;
    }
    return limit > 0 ? limit * limit : DBL_MAX;
}

/* Returns how far a path swings sideways from one chord to the next, in m. On a spatial path only a
 * turn about gravity counts, since the road itself takes a car round a loop or a planet. */
static double bend_of(const RoutePath *path, const TreadCar *car, Vec3 first, Vec3 second) {
    const Vec3 change = vec_sub(second, first);
    const Vec3 middle = vec_add(first, second);
    if (!path->is_spatial || vec_is_zero(middle)) {
        return vec_length(path_horizontal(path, change));
    }
    const Vec3 up = car->memory.is_turned ? path->home_up : path->axes.y;
    return fabs(vec_dot(vec_cross(vec_normalize(middle), change), up));
}

double tr_least_speed(const DriverContext *context, const TreadCar *car) {
    return is_on_stunt(&context->path, car) ? STUNT_SPEED_FACTOR * context->tuning->stick_speed : 0;
}

double tr_safe_speed(const DriverContext *context, const TreadCar *car,
                     const TreadProgress *progress) {
    const RoutePath *path = &context->path;
    const double braking = tr_braking_deceleration(context, car);
    const double max_lateral = usable_cornering(context, car);
    const double chord = LOOK_AHEAD_LENGTHS * context->tuning->length;
    const double spacing = chord / CHORD_SAMPLES;
    const double speed_soon = max_d(car->speed, 0) + context->tuning->engine * PEDAL_SECONDS * 2;
    double speed2 = context->driver->top_speed * context->driver->top_speed;
    Vec3 points[2 * CHORD_SAMPLES + 1];
    PathCursor cursor = tr_cursor_at(path, progress);
    cursor.along -= chord;
    for (unsigned i = 0; i < MAX_SAMPLES; i++) {
        const double ahead = i * spacing - chord;
        /* The driver brakes a little early, since the pedals take time to follow. */
        const double braking_speed2 =
            2 * braking * max_d(ahead - chord - speed_soon * PEDAL_SECONDS, 0);
        if (braking_speed2 > min_d(speed2, speed_soon * speed_soon)) {
            break;
        }
        const Vec3 point = vec_sub(cursor_point(path, &cursor), car->position);
        points[i % (2 * CHORD_SAMPLES + 1)] = point;
        if (i >= 2 * CHORD_SAMPLES) {
            const Vec3 middle = points[(i - CHORD_SAMPLES) % (2 * CHORD_SAMPLES + 1)];
            const Vec3 first = points[(i - 2 * CHORD_SAMPLES) % (2 * CHORD_SAMPLES + 1)];
            const double curvature =
                bend_of(path, car, vec_sub(middle, first), vec_sub(point, middle)) /
                (chord * chord);
            speed2 =
                curvature > 0 ? min_d(speed2, max_lateral / curvature + braking_speed2) : speed2;
        }
        if (ahead >= 0) {
            speed2 = min_d(speed2, speed_limit2(path, &cursor) +
                                       2 * braking *
                                           max_d(ahead - spacing - speed_soon * PEDAL_SECONDS, 0));
        }
        tr_cursor_advance(path, &cursor, spacing);
    }
    return max_d(sqrt(speed2), tr_least_speed(context, car));
}

TreadCarCommand tr_pedals_for(const TreadCar *car, const TreadCarTuning *tuning, double speed) {
    if (has_air_control(car, tuning)) {
        return (TreadCarCommand){0};
    }
    const double current_speed = car->speed;
    const double drag =
        (tuning->rolling_drag + car->drag + tuning->air_drag * fabs(current_speed)) * current_speed;
    const double acceleration = (speed - current_speed) / PEDAL_SECONDS + drag;
    if (acceleration >= 0) {
        return (TreadCarCommand){
            .throttle = acceleration < tuning->engine ? acceleration / tuning->engine : 1};
    }
    const double brake = -acceleration < tuning->brake ? -acceleration / tuning->brake : 1;
    return (TreadCarCommand){.brake = current_speed > MIN_BRAKING_SPEED ? brake : 0};
}

/* In reverse, the opposite steering turns the car in the same direction. */
TreadCarCommand tr_reverse_command(const DriverContext *context, const TreadCar *car,
                                   const TreadProgress *progress) {
    return (TreadCarCommand){
        .brake = car->speed > -REVERSE_SPEED,
        .steer = -tr_steer_for(context, car, progress, context->driver->memory.chosen_lane)};
}
