#include "pilot/traffic.h"
#include "collide/gather.h"

/* A car slower than this along the route, in m/s, counts as parked. So does an oncoming car. */
#define PARKED_SPEED 0.5

/* How long another car is assumed to keep its speed, and to keep changing lanes, in s. */
#define PREDICTION_SECONDS 1.5
#define SIDE_PREDICTION_SECONDS 0.3

/* The time gap that a driver leaves to the car ahead, in s. */
#define FOLLOWING_GAP 0.1

/* Another car is beside the driver's if it leads by less than this fraction of the distance at
 * which their bumpers would touch. */
#define BESIDE_FRACTION 0.8

/* A car is on another road if it is above or below the driver's by more than a car's height plus
 * this many car lengths. */
#define OTHER_ROAD_LENGTHS 0.8

typedef struct TrafficQuery {
    const DriverContext *context;
    Traffic *traffic;
} TrafficQuery;

static void keep_if_near(Traffic *traffic, OtherCar other) {
    OtherCar *farthest = traffic->cars;
    if (traffic->count < MAX_OTHER_CARS) {
        traffic->cars[traffic->count++] = other;
        return;
    }
    for (OtherCar *candidate = traffic->cars; candidate < traffic->cars + MAX_OTHER_CARS;
         candidate++) {
        farthest = candidate->ahead > farthest->ahead ? candidate : farthest;
    }
    *farthest = other.ahead < farthest->ahead ? other : *farthest;
}

static double half_extent_along(const ConvexProxy *shape, Vec3 direction) {
    return tr_proxy_extent(shape, direction) - vec_dot(shape->position, direction);
}

/* Cars behind are ignored: avoiding a collision is their job. */
static void visit_car(void *visit_context, const TreadBody *body, const ConvexProxy *shape) {
    const TrafficQuery *query = visit_context;
    const DriverContext *context = query->context;
    const RoutePath *path = &context->path;
    const TreadProgress *own_progress = &context->driver->progress;
    if (shape == NULL || body->id == context->car->id) {
        return;
    }
    TreadProgress other_progress = *own_progress;
    tr_path_update_progress(path, &other_progress, body->pose.position);
    const PathCursor cursor = tr_cursor_at(path, &other_progress);
    const Vec3 along = path_horizontal(path, cursor.direction);
    const Vec3 right = vec(-along.z, 0, along.x);
    const Vec3 velocity = path_horizontal(path, vec_sub(body->rigid.velocity, context->car->drift));
    const double above = tr_height_above_path(path, &other_progress, body->pose.position) -
                         tr_height_above_path(path, own_progress, context->car->position);
    const OtherCar other = {other_progress.distance - own_progress->distance,
                            other_progress.offset,
                            vec_dot(velocity, along),
                            vec_dot(velocity, right),
                            half_extent_along(shape, along),
                            half_extent_along(shape, right)};
    if (other.ahead > -other.half_length &&
        fabs(above) < context->tuning->height + OTHER_ROAD_LENGTHS * context->tuning->length) {
        keep_if_near(query->traffic, other);
    }
}

TreadStatus tr_find_traffic(const DriverContext *context, double radius, Traffic *traffic) {
    const TreadCar *car = context->car;
    const Region region = {
        .origin = car->position,
        .axes = context->path.axes,
        .box = box_around(vec_all(0), vec_all(radius)),
        .filter = {car->filter.mask, car->filter.ignore, car->filter.kinds & TREAD_KIND_CAR}};
    traffic->count = 0;
    return tr_visit(
        context->query, &region,
        &(Visitor){.visit_body = visit_car, .context = &(TrafficQuery){context, traffic}});
}

/* A moving car is assumed to speed up as much as the driver's car does. */
static TrafficConflict conflict_with(const DriverContext *context, const OtherCar *other,
                                     const TreadProgress *progress, double width, double seconds) {
    const TreadProgress *start = &context->driver->progress;
    const bool is_moving = other->speed > PARKED_SPEED;
    const double speed = max_d(context->car->speed, 0);
    const double driven = progress->distance - start->distance;
    const double ahead = other->ahead + other->speed * seconds -
                         (is_moving ? min_d(driven, speed * seconds) : driven);
    const double lateral = other->offset +
                           other->side_speed * min_d(seconds, SIDE_PREDICTION_SECONDS) -
                           progress->offset;
    const double contact_distance = other->half_length + context->tuning->length / 2;
    if ((is_moving && seconds > PREDICTION_SECONDS) ||
        fabs(lateral) > other->half_width + width / 2 ||
        !within(ahead, -contact_distance, contact_distance + FOLLOWING_GAP * speed)) {
        return CONFLICT_NONE;
    }
    if (other->ahead < contact_distance * BESIDE_FRACTION) {
        const bool is_closing = fabs(lateral) + (width - context->tuning->width) / 2 <
                                fabs(other->offset - start->offset);
        return is_closing ? CONFLICT_CAR_BESIDE : CONFLICT_NONE;
    }
    return is_moving ? CONFLICT_SLOWER_CAR : CONFLICT_PARKED_CAR;
}

TrafficConflict tr_traffic_conflict(const DriverContext *context, const Traffic *traffic,
                                    const TreadProgress *progress, double width, double seconds) {
    TrafficConflict worst = CONFLICT_NONE;
    for (const OtherCar *other = traffic->cars; other < traffic->cars + traffic->count; other++) {
        const TrafficConflict conflict = conflict_with(context, other, progress, width, seconds);
        worst = conflict > worst ? conflict : worst;
    }
    return worst;
}
