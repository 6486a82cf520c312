#include "pilot/pursuit.h"
#include "base/trig.h"

/* It steers for a point this far ahead, in lengths of the car or in seconds, whichever is more. */
#define AIM_LENGTHS 1.3
#define AIM_SECONDS 0.35

/* It joins a lane over at least this many times its distance from it. */
#define JOINING_RUN 1.5

/* However well a car can corner, the driver asks for no more than this many times gravity. */
#define HARDEST_CORNERING 1.5

/* A bend is measured between points this many samples apart, so that none falls between two. */
#define SPAN 3U
#define MAX_SAMPLES 512

/* The pedals are pressed to make good a gap in speed in this many seconds. */
#define PEDAL_SECONDS 0.15

/* Slower than this, in m/s, the brake would soon be reverse gear. */
#define SLOWEST_BRAKING 0.5

double tr_braking(const Driving *driving, const TreadCar *car) {
    return driving->driver->daring * driving->tuning->brake * min_d(car->grip, 1);
}

double tr_steer_for(const Driving *driving, const TreadCar *car, const TreadProgress *progress,
                    double lane) {
    const Track *track = &driving->track;
    const TreadCarTuning *tuning = driving->tuning;
    const Vec3 velocity = track_level(track, car->velocity);
    const double speed = vec_length(velocity);
    const double reach =
        max_d(max_d(AIM_LENGTHS * tuning->length, (AIM_SECONDS + tuning->steering_time) * speed),
              JOINING_RUN * fabs(lane - progress->offset));
    Cursor cursor = tr_cursor_at(track, progress);
    tr_cursor_advance(track, &cursor, reach);
    const Vec3 along = track_level(track, cursor.direction);
    const Vec3 aim =
        vec_add_scaled(track_level(track, vec_sub(cursor_point(track, &cursor), car->position)),
                       vec(-along.z, 0, along.x), lane);
    /* In a slide it is the path that must bend, wherever the nose points. */
    const SinCos yaw = tr_sin_cos(car->yaw);
    const Vec3 path = car->speed > 1 ? vec_normalize(velocity) : vec(-yaw.sin, 0, -yaw.cos);
    const double right = vec_cross(aim, path).y;
    const double lock = full_lock(tuning, speed);
    if (vec_dot(aim, path) <= 0 || lock == 0) {
        return right < 0 ? -1 : 1;
    }
    /* The arc that passes through the aim; toward a far one it turns sooner than that. */
    const double bend = 2 * right / (vec_length(aim) * min_d(vec_length(aim), 2 * reach));
    return clamp(bend * tuning->wheelbase / lock, -1, 1);
}

static double cornering(const Driving *driving, const TreadCar *car) {
    const TreadCarTuning *tuning = driving->tuning;
    const double most = min_d(tuning->cornering, HARDEST_CORNERING * tuning->gravity);
    return driving->driver->daring * min_d(most, cornering_on(tuning, car->grip));
}

/* The square of the speed that the route itself allows at a place. */
static double posted_speed2(const Track *track, const Cursor *cursor) {
    const double posted = track->route->points[cursor->to].speed;
    if (cursor_is_on_last_line(track, cursor) && cursor->along >= cursor->length) {
        return 0;
    }
    return posted > 0 ? posted * posted : DBL_MAX;
}

double tr_safe_speed(const Driving *driving, const TreadCar *car, const TreadProgress *progress) {
    const Track *track = &driving->track;
    const double braking = tr_braking(driving, car);
    const double most_sideways = cornering(driving, car);
    const double chord = AIM_LENGTHS * driving->tuning->length;
    const double step = chord / SPAN;
    const double soon = max_d(car->speed, 0) + driving->tuning->engine * PEDAL_SECONDS * 2;
    double speed2 = driving->driver->top_speed * driving->driver->top_speed;
    Vec3 points[2 * SPAN + 1];
    Cursor cursor = tr_cursor_at(track, progress);
    cursor.along -= chord;
    for (unsigned i = 0; i < MAX_SAMPLES; i++) {
        const double ahead = i * step - chord;
        /* It brakes a little early, since the pedals take time to follow. */
        const double room = 2 * braking * max_d(ahead - chord - soon * PEDAL_SECONDS, 0);
        if (room > min_d(speed2, soon * soon)) {
            break;
        }
        const Vec3 now = track_level(track, vec_sub(cursor_point(track, &cursor), car->position));
        points[i % (2 * SPAN + 1)] = now;
        if (i >= 2 * SPAN) {
            const Vec3 middle = points[(i - SPAN) % (2 * SPAN + 1)];
            const Vec3 first = points[(i - 2 * SPAN) % (2 * SPAN + 1)];
            const Vec3 kink = vec_sub(vec_sub(now, middle), vec_sub(middle, first));
            const double bend = vec_length(kink) / (chord * chord);
            speed2 = bend > 0 ? min_d(speed2, most_sideways / bend + room) : speed2;
        }
        if (ahead >= 0) {
            speed2 = min_d(speed2, posted_speed2(track, &cursor) +
                                       2 * braking * max_d(ahead - step - soon * PEDAL_SECONDS, 0));
        }
        tr_cursor_advance(track, &cursor, step);
    }
    return sqrt(speed2);
}

TreadCarCommand tr_pedals_for(const TreadCar *car, const TreadCarTuning *tuning, double speed) {
    const double now = car->speed;
    const double drag = (tuning->rolling_drag + car->drag + tuning->air_drag * fabs(now)) * now;
    const double wanted = (speed - now) / PEDAL_SECONDS + drag;
    if (wanted >= 0) {
        return (TreadCarCommand){.throttle = wanted < tuning->engine ? wanted / tuning->engine : 1};
    }
    const double brake = -wanted < tuning->brake ? -wanted / tuning->brake : 1;
    return (TreadCarCommand){.brake = now > SLOWEST_BRAKING ? brake : 0};
}
