#include "pilot/track.h"
#include "base/pose.h"
#include "base/trig.h"
#include "pilot/steering.h"

/* Points nearer together than this, in metres, are one point. */
#define SAME_POINT 1e-3

/* A point is passed only from within this many metres, or the length of the line to it, so that
 * cutting across a circuit counts for nothing. */
#define GATE_REACH 25.0

static uint32_t after(const TreadRoute *route, uint32_t point) {
    return point + 1 < route->count ? point + 1 : route->loop_to;
}

static Cursor line_between(const Track *track, uint32_t from, uint32_t to) {
    const Vec3 way =
        vec_sub(track->route->points[to].position, track->route->points[from].position);
    const double length = vec_length(track_level(track, way));
    return (Cursor){from, to, 0, length, vec_scale(way, length > SAME_POINT ? 1 / length : 0)};
}

static bool loop_has_length(const TreadRoute *route, const TreadCar *car) {
    const Track track = track_of(route, car);
    for (uint32_t i = route->loops ? route->loop_to : 0; i + 1 < route->count; i++) {
        if (line_between(&track, i, i + 1).length > SAME_POINT) {
            return true;
        }
    }
    return false;
}

TreadStatus tr_check_progress(const TreadProgress *progress, const TreadRoute *route,
                              const TreadCar *car) {
    REQUIRE(progress);
    REQUIRE(car);
    TRY(tr_check_route(route, progress->next));
    if (!pose_is_valid((TreadPose){car->position, car->motion.frame})) {
        return bad_value("the car has not been spawned: make it with tread_car_spawn");
    }
    if (progress->last >= route->count || !isfinite(progress->passed + progress->distance)) {
        return bad_value("the progress is not of this route: start it again, with all zero");
    }
    return loop_has_length(route, car)
               ? success()
               : bad_value("a car's route needs two points or more, in different places");
}

static double along_line(const Track *track, const Cursor *line, Vec3 position) {
    const Vec3 way = vec_sub(position, track->route->points[line->from].position);
    return vec_dot(track_level(track, way), track_level(track, line->direction));
}

/* Height counts here, so that a car under a bridge starts on its own road. */
static void start_at_nearest(const Track *track, TreadProgress *progress, Vec3 position) {
    const TreadRoute *route = track->route;
    double nearest = DBL_MAX;
    double passed = 0;
    for (uint32_t i = 0; i + !route->loops < route->count; i++) {
        Cursor line = line_between(track, i, after(route, i));
        line.along = clamp(along_line(track, &line, position), 0, line.length);
        const double distance = vec_length(vec_sub(position, cursor_point(track, &line)));
        if (distance < nearest - SAME_POINT) {
            nearest = distance;
            *progress =
                (TreadProgress){.has_started = true, .last = i, .next = line.to, .passed = passed};
        }
        passed += line.length;
    }
}

/* The gate at a corner leans toward the next line, so that a car which cuts the corner passes it.
 */
static bool has_passed(const Track *track, const Cursor *line, Vec3 position) {
    const Cursor next = line_between(track, line->to, after(track->route, line->to));
    const Vec3 gate = track_level(track, vec_add_scaled(line->direction, next.direction, 0.5));
    const Vec3 way = track_level(track, vec_sub(position, track->route->points[line->to].position));
    return line->length <= SAME_POINT ||
           (vec_dot(way, gate) >= 0 && vec_length(way) <= max_d(GATE_REACH, line->length));
}

void tr_track_follow(const Track *track, TreadProgress *progress, Vec3 position) {
    const TreadRoute *route = track->route;
    if (!progress->has_started) {
        start_at_nearest(track, progress, position);
    }
    Cursor line = line_between(track, progress->last, progress->next);
    for (uint32_t i = 1; i < route->count && !cursor_is_on_last_line(track, &line) &&
                         has_passed(track, &line, position);
         i++) {
        progress->passed += line.length;
        progress->passes += route->loops && line.to == route->loop_to;
        line = line_between(track, line.to, after(route, line.to));
    }
    const Vec3 way = track_level(track, vec_sub(position, route->points[line.from].position));
    progress->last = line.from;
    progress->next = line.to;
    progress->distance = progress->passed + along_line(track, &line, position);
    progress->offset = vec_cross(way, track_level(track, line.direction)).y;
}

Cursor tr_cursor_at(const Track *track, const TreadProgress *progress) {
    Cursor cursor = line_between(track, progress->last, progress->next);
    cursor.along = progress->distance - progress->passed;
    return cursor;
}

void tr_cursor_advance(const Track *track, Cursor *cursor, double distance) {
    double along = cursor->along + distance;
    for (uint32_t i = 0; i < track->route->count && along > cursor->length &&
                         !cursor_is_on_last_line(track, cursor);
         i++) {
        along -= cursor->length;
        *cursor = line_between(track, cursor->to, after(track->route, cursor->to));
    }
    cursor->along = along;
}

double tr_height_over(const Track *track, const TreadProgress *progress, Vec3 position) {
    const Cursor cursor = tr_cursor_at(track, progress);
    return vec_dot(vec_sub(position, cursor_point(track, &cursor)), track->axes.y);
}

TreadStatus tread_progress_follow(TreadProgress *progress, const TreadRoute *route,
                                  const TreadCar *car) {
    TRY(tr_check_progress(progress, route, car));
    const Track track = track_of(route, car);
    tr_track_follow(&track, progress, car->position);
    return success();
}

static bool is_taken(TreadQuery *query, const TreadCar *car, const TreadCarTuning *tuning) {
    const TreadConvex shape = tread_car_shape(tuning);
    const TreadFilter cars = {car->filter.mask, car->id, car->filter.kinds & TREAD_KIND_CAR};
    uint32_t count = 0;
    tread_overlap(query, &shape, tread_car_body(car, tuning).pose, cars, NULL, 0, &count);
    return count > 0;
}

/* A point that another car is on is used only if every one before it is no better. */
TreadStatus tread_progress_respawn(TreadProgress *progress, const TreadRoute *route, TreadCar *car,
                                   const TreadCarTuning *tuning, TreadQuery *query) {
    TRY(tr_check_progress(progress, route, car));
    const Track track = track_of(route, car);
    TreadProgress back = *progress;
    if (!back.has_started) {
        start_at_nearest(&track, &back, car->position);
    }
    for (;;) {
        const Vec3 way = track_level(&track, line_between(&track, back.last, back.next).direction);
        TreadCar placed = *car;
        const TreadStatus status = tread_car_teleport(
            &placed, tuning, route->points[back.last].position, tr_atan2(-way.x, -way.z), query);
        const bool is_first = back.last == 0 || back.last == route->loop_to;
        if (status.code == TREAD_OK && (is_first || !is_taken(query, &placed, tuning))) {
            back.distance = back.passed;
            back.offset = 0;
            *progress = back;
            *car = placed;
            return status;
        }
        if (is_first || (status.code != TREAD_OK && status.code != TREAD_NO_ROOM)) {
            return status;
        }
        back.next = back.last--;
        back.passed -= line_between(&track, back.last, back.next).length;
    }
}
