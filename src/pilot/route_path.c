#include "pilot/route_path.h"
#include "base/motion.h"
#include "pilot/bounds.h"
#include "pilot/route.h"

/* Waypoints nearer together than this, in m, count as one. */
#define MIN_SEGMENT_LENGTH 1e-3

/* A waypoint is passed only from within this distance, in m, or the length of the segment that
 * leads to it if that is more. Cutting across a circuit then gains nothing. */
#define GATE_RADIUS 25.0

/* A segment is part of a stunt if its slope has at least this sine, which is 50 degrees. A car is
 * respawned at least this many of its lengths before one, on top of its run-up. */
#define MIN_STUNT_SINE 0.766
#define RUN_UP_LENGTHS 4.0

static uint32_t next_waypoint(const TreadRoute *route, uint32_t point) {
    return point + 1 < route->count ? point + 1 : route->loop_to;
}

static PathCursor segment_between(const RoutePath *path, uint32_t from, uint32_t to) {
    const Vec3 relative =
        vec_sub(path->route->points[to].position, path->route->points[from].position);
    const double length = vec_length(path->is_spatial ? relative : path_horizontal(path, relative));
    return (PathCursor){from, to, 0, length,
                        vec_scale(relative, length > MIN_SEGMENT_LENGTH ? 1 / length : 0)};
}

/* Returns what a segment adds to a progress, in m. That is its horizontal length, or its height if
 * that is more, as in a loop. It does not depend on how a car is turned, so cars can be ranked. */
static double span_of(const RoutePath *path, uint32_t from, uint32_t to) {
    const Vec3 relative =
        vec_sub(path->route->points[to].position, path->route->points[from].position);
    return max_d(vec_length(vec_reject(relative, path->home_up)),
                 fabs(vec_dot(relative, path->home_up)));
}

static bool loop_has_length(const TreadRoute *route, const TreadCar *car) {
    const RoutePath path = route_path_of(route, car);
    for (uint32_t i = route->loops ? route->loop_to : 0; i + 1 < route->count; i++) {
        if (segment_between(&path, i, i + 1).length > MIN_SEGMENT_LENGTH) {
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

static double distance_along(const RoutePath *path, const PathCursor *segment, Vec3 position) {
    const Vec3 relative = vec_sub(position, path->route->points[segment->from].position);
    return vec_dot(path_horizontal(path, relative), path_horizontal(path, segment->direction));
}

/* Starts a progress on the nearest segment. The distance includes height, so that a car under a
 * bridge starts on its own road. */
static void start_at_nearest(const RoutePath *path, TreadProgress *progress, Vec3 position) {
    const TreadRoute *route = path->route;
    double nearest = DBL_MAX;
    double passed = 0;
    for (uint32_t i = 0; i + !route->loops < route->count; i++) {
        PathCursor segment = segment_between(path, i, next_waypoint(route, i));
        segment.along = clamp(distance_along(path, &segment, position), 0, segment.length);
        const double distance = vec_length(vec_sub(position, cursor_point(path, &segment)));
        if (distance < nearest - MIN_SEGMENT_LENGTH) {
            nearest = distance;
            *progress = (TreadProgress){
                .has_started = true, .last = i, .next = segment.to, .passed = passed};
        }
        passed += span_of(path, i, segment.to);
    }
}

/* A waypoint's gate is the plane that a car crosses to pass it. The gate leans toward the next
 * segment, so that a car which cuts the corner still crosses it. */
static bool has_passed(const RoutePath *path, const PathCursor *segment, Vec3 position) {
    const PathCursor next =
        segment_between(path, segment->to, next_waypoint(path->route, segment->to));
    const Vec3 gate =
        path_horizontal(path, vec_add_scaled(segment->direction, next.direction, 0.5));
    const Vec3 relative =
        path_horizontal(path, vec_sub(position, path->route->points[segment->to].position));
    return segment->length <= MIN_SEGMENT_LENGTH ||
           (vec_dot(relative, gate) >= 0 &&
            vec_length(relative) <= max_d(GATE_RADIUS, segment->length));
}

void tr_path_update_progress(const RoutePath *any_path, TreadProgress *progress, Vec3 position) {
    const RoutePath *path = &(RoutePath){any_path->route, any_path->axes, any_path->home_up, false};
    const TreadRoute *route = path->route;
    if (!progress->has_started) {
        start_at_nearest(path, progress, position);
    }
    PathCursor segment = segment_between(path, progress->last, progress->next);
    for (uint32_t i = 1; i < route->count && !cursor_is_on_last_segment(path, &segment) &&
                         has_passed(path, &segment, position);
         i++) {
        progress->passed += span_of(path, segment.from, segment.to);
        progress->passes += route->loops && segment.to == route->loop_to;
        segment = segment_between(path, segment.to, next_waypoint(route, segment.to));
    }
    const Vec3 relative =
        path_horizontal(path, vec_sub(position, route->points[segment.from].position));
    progress->last = segment.from;
    progress->next = segment.to;
    const double scale =
        span_of(path, segment.from, segment.to) / max_d(segment.length, MIN_SEGMENT_LENGTH);
    progress->distance = progress->passed + scale * distance_along(path, &segment, position);
    progress->offset = bounded(vec_cross(relative, path_horizontal(path, segment.direction)).y);
}

PathCursor tr_cursor_at(const RoutePath *path, const TreadProgress *progress) {
    PathCursor cursor = segment_between(path, progress->last, progress->next);
    cursor.along =
        (progress->distance - progress->passed) *
        (cursor.length / max_d(span_of(path, cursor.from, cursor.to), MIN_SEGMENT_LENGTH));
    return cursor;
}

void tr_cursor_advance(const RoutePath *path, PathCursor *cursor, double distance) {
    double along = cursor->along + distance;
    for (uint32_t i = 0; i < path->route->count && along > cursor->length &&
                         !cursor_is_on_last_segment(path, cursor);
         i++) {
        along -= cursor->length;
        *cursor = segment_between(path, cursor->to, next_waypoint(path->route, cursor->to));
    }
    cursor->along = along;
}

double tr_height_above_path(const RoutePath *path, const TreadProgress *progress, Vec3 position) {
    const PathCursor cursor = tr_cursor_at(path, progress);
    return vec_dot(vec_sub(position, cursor_point(path, &cursor)), path->axes.y);
}

TreadStatus tread_progress_follow(TreadProgress *progress, const TreadRoute *route,
                                  const TreadCar *car) {
    TRY(tr_check_progress(progress, route, car));
    const RoutePath path = route_path_of(route, car);
    tr_path_update_progress(&path, progress, car->position);
    return success();
}

/* The frame that a yaw is measured in depends on the gravity at the waypoint, so the car is placed
 * again if its frame turns out to be another than was assumed. */
static TreadStatus place_on_route(TreadCar *car, const TreadCarTuning *tuning,
                                  const TreadRoute *route, const TreadProgress *checkpoint,
                                  TreadQuery *query) {
    const Vec3 position = route->points[checkpoint->last].position;
    const Vec3 ahead = vec_sub(route->points[checkpoint->next].position, position);
    const Axes home = axes_of(home_frame(car));
    TreadCar placed = *car;
    TRY(tread_car_teleport(&placed, tuning, position, yaw_toward(axes_to_local(&home, ahead)),
                           query));
    if (!is_away_from_home(&placed)) {
        *car = placed;
        return success();
    }
    const Axes axes = axes_of(placed.motion.frame);
    return tread_car_teleport(car, tuning, position, yaw_toward(axes_to_local(&axes, ahead)),
                              query);
}

static bool is_occupied(TreadQuery *query, const TreadCar *car, const TreadCarTuning *tuning) {
    const TreadConvex shape = tread_car_shape(tuning);
    const TreadFilter cars = {car->filter.mask, car->id, car->filter.kinds & TREAD_KIND_CAR};
    uint32_t count = 0;
    tread_overlap(query, &shape, tread_car_body(car, tuning).pose, cars, NULL, 0, &count);
    return count > 0;
}

/* Returns whether a car that starts at a checkpoint would be on a loop, or too near one to reach
 * its `stick_speed`. The way down a loop is steep too, so its top counts. */
static bool is_at_a_stunt(const RoutePath *flat, const TreadProgress *checkpoint,
                          const TreadCarTuning *tuning) {
    const RoutePath path = {flat->route, flat->axes, flat->home_up, true};
    const double speed = STUNT_SPEED_FACTOR * tuning->stick_speed;
    double left = RUN_UP_LENGTHS * tuning->length + speed * speed / max_d(tuning->engine, 1);
    PathCursor segment = segment_between(&path, checkpoint->last, checkpoint->next);
    for (uint32_t i = 0; i < path.route->count && left > 0 && speed > 0; i++) {
        if (fabs(vec_dot(segment.direction, path.axes.y)) > MIN_STUNT_SINE) {
            return true;
        }
        left = cursor_is_on_last_segment(&path, &segment) ? 0 : left - segment.length;
        segment = segment_between(&path, segment.to, next_waypoint(path.route, segment.to));
    }
    return false;
}

/* A waypoint that another car occupies, or that is at a stunt, is used only if no earlier waypoint
 * will do. */
TreadStatus tread_progress_respawn(TreadProgress *progress, const TreadRoute *route, TreadCar *car,
                                   const TreadCarTuning *tuning, TreadQuery *query) {
    TRY(tr_check_progress(progress, route, car));
    const RoutePath path = route_path_of(route, car);
    TreadProgress checkpoint = *progress;
    if (!checkpoint.has_started) {
        start_at_nearest(&path, &checkpoint, car->position);
    }
    for (;;) {
        TreadCar placed = *car;
        const TreadStatus status = place_on_route(&placed, tuning, route, &checkpoint, query);
        const RoutePath there = route_path_of(route, &placed);
        const bool is_first = checkpoint.last == 0 || checkpoint.last == route->loop_to;
        if (status.code == TREAD_OK &&
            (is_first || !(is_occupied(query, &placed, tuning) ||
                           is_at_a_stunt(&there, &checkpoint, tuning)))) {
            checkpoint.distance = checkpoint.passed;
            checkpoint.offset = 0;
            *progress = checkpoint;
            *car = placed;
            return status;
        }
        if (is_first || (status.code != TREAD_OK && status.code != TREAD_NO_ROOM)) {
            return status;
        }
        checkpoint.next = checkpoint.last--;
        checkpoint.passed -= span_of(&path, checkpoint.last, checkpoint.next);
    }
}
