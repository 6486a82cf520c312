#include "pilot/wanderer.h"
#include "base/trig.h"
#include "collide/body.h"
#include "pilot/bounds.h"
#include "pilot/random.h"
#include "pilot/trace.h"

/* A wandering driver tries this many straight segments, each this many car lengths long, and drives
 * at this speed in m/s. */
#define WANDER_CANDIDATES 8
#define WANDER_LENGTHS 60.0
#define WANDER_SPEED 12.0

/* After a search that finds no clear segment, a wanderer drives half of the way to the obstacle
 * before it searches again, since a search from the same place would fail too. The wait stays
 * between these times, in s. */
#define MIN_SEARCH_SECONDS 0.5
#define MAX_SEARCH_SECONDS 1.0

/* A ray looks for walls at this fraction of the car's height, and follows the ground over at most
 * this many rises. */
#define RAY_HEIGHT_FRACTION 0.7
#define MAX_RAY_BENDS 4

void tr_load_wander_route(const DriverContext *context) {
    for (int i = 0; i < 2; i++) {
        context->wander_points[i] =
            (TreadWaypoint){context->driver->memory.line[i], .speed = WANDER_SPEED};
    }
}

void tr_begin_wander_segment(const DriverContext *context, double yaw) {
    TreadDriver *driver = context->driver;
    const SinCos heading = tr_sin_cos(yaw);
    const Vec3 direction = axes_to_parent(&context->path.axes, vec(-heading.sin, 0, -heading.cos));
    const Vec3 here = context->car->position;
    driver->memory.line[0] = here;
    driver->memory.line[1] =
        bounded_point(vec_add_scaled(here, direction, WANDER_LENGTHS * context->tuning->length));
    tr_load_wander_route(context);
    driver->memory.trace.count = 0;
    driver->progress = (TreadProgress){0};
    tr_path_update_progress(&context->path, &driver->progress, here);
}

/* Finds the distance to the first wall on the segment, or DBL_MAX if there is none in the planning
 * distance. The ray bends up any slope that the car could climb. */
static TreadStatus find_wall_distance(const DriverContext *context, double *distance) {
    const TreadCar *car = context->car;
    const Vec3 up = context->path.axes.y;
    const Vec3 *line = context->driver->memory.line;
    const Vec3 along = vec_normalize(vec_sub(line[1], line[0]));
    const uint32_t kinds = car->filter.kinds & (TREAD_KIND_SOLID | TREAD_KIND_LOOSE);
    const TreadFilter filter = own_filter(&car->filter, car->id, TREAD_KIND_CAR, kinds);
    const double min_ground_y = tr_sin_cos(context->tuning->max_slope_degrees * TREAD_DEGREES).cos;
    const double reach = tr_planning_distance(context);
    Vec3 ground = vec_add_scaled(car->position, vec_cross(along, up), context->driver->lane);
    Vec3 direction = along;
    double covered = 0;
    *distance = DBL_MAX;
    for (int bends = 0; bends <= MAX_RAY_BENDS; bends++) {
        TreadHit hit;
        TRY(tread_cast_ray(
            context->query,
            vec_add_scaled(ground, up, RAY_HEIGHT_FRACTION * context->tuning->height),
            vec_scale(direction, reach - covered), filter, &hit));
        if (!hit.found) {
            break;
        }
        covered += hit.fraction * (reach - covered);
        if (vec_dot(hit.normal, up) < min_ground_y) {
            *distance = covered;
            break;
        }
        ground = hit.point;
        direction = vec_normalize(
            vec_add_scaled(along, up, -vec_dot(along, hit.normal) / vec_dot(up, hit.normal)));
    }
    return success();
}

/* Rates the driver's own segment, by its trace if that still holds and reaches far enough. Where
 * traces keep failing a long one would be wasted, so `looks_far` is cleared. */
static TreadStatus rate_own_segment(const DriverContext *context, const Traffic *traffic,
                                    RolloutResult *result, bool *looks_far) {
    TreadTrace *trace = &context->driver->memory.trace;
    const bool had_trace = trace->count > 0;
    TRY(tr_follow_trace(context, tr_planning_distance(context), trace));
    *looks_far = !had_trace || trace->count > 0;
    if (trace->count > 0 && tr_rate_trace(context, traffic, trace, result)) {
        return success();
    }
    return tr_trace_lane(context, traffic, *looks_far, trace, result);
}

/* Rates a new segment. A ray costs far less than a rollout, so if a wall shows that the segment
 * cannot beat `best`, the result is only what the ray found. */
static TreadStatus rate_new_segment(const DriverContext *context, const Traffic *traffic,
                                    bool looks_far, RolloutResult best, RolloutResult *result) {
    double wall_distance = DBL_MAX;
    TRY(find_wall_distance(context, &wall_distance));
    *result = (RolloutResult){LANE_IS_BLOCKED, wall_distance - context->tuning->length / 2};
    return wall_distance == DBL_MAX || is_better(context, *result, best)
               ? tr_trace_lane(context, traffic, looks_far, &context->driver->memory.trace, result)
               : success();
}

/* Tries random segments, each over a wider angle than the last, until one is clear. The driver is
 * left with the best. */
static TreadStatus search(const DriverContext *context, const Traffic *traffic, bool looks_far,
                          RolloutResult *best) {
    TreadDriver *driver = context->driver;
    TreadDriver chosen = *driver;
    for (int i = 0; i < WANDER_CANDIDATES && best->rating != LANE_IS_CLEAR; i++) {
        const double turn = (random_angle(&chosen.seed) - TREAD_PI) * (i + 1) / WANDER_CANDIDATES;
        RolloutResult result;
        tr_begin_wander_segment(context, context->car->yaw + turn);
        TRY(rate_new_segment(context, traffic, looks_far, *best, &result));
        if (is_better(context, result, *best)) {
            *best = result;
            driver->seed = chosen.seed;
            chosen = *driver;
        }
    }
    *driver = chosen;
    tr_load_wander_route(context);
    const double seconds_to_obstacle =
        best->clear_distance / max_d(context->car->speed, CREEP_SPEED);
    driver->memory.search_left =
        clamp(seconds_to_obstacle / 2, MIN_SEARCH_SECONDS, MAX_SEARCH_SECONDS);
    return success();
}

/* A wanderer keeps its segment while that is clear and less than half driven. */
TreadStatus tr_choose_wander_segment(const DriverContext *context, const Traffic *traffic,
                                     RolloutResult *best) {
    TreadDriver *driver = context->driver;
    const bool is_half_driven =
        driver->progress.distance > WANDER_LENGTHS * context->tuning->length / 2;
    bool looks_far = true;
    *best = (RolloutResult){LANE_ENDS_IN_A_FALL, -DBL_MAX};
    if (!is_half_driven) {
        TRY(rate_own_segment(context, traffic, best, &looks_far));
    }
    if (is_half_driven || (best->rating != LANE_IS_CLEAR && driver->memory.search_left == 0)) {
        TRY(search(context, traffic, looks_far, best));
    }
    driver->memory.search_left = best->rating == LANE_IS_CLEAR ? 0 : driver->memory.search_left;
    return success();
}
