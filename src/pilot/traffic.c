#include "pilot/traffic.h"
#include "collide/query.h"

/* A car slower than this along the route, in m/s, is parked, or is coming the other way. */
#define PARKED_SPEED 0.5

/* In seconds: how long a rival is taken to go on as it is, and to go on changing lanes. */
#define FORESIGHT 1.5
#define SIDE_FORESIGHT 0.3

/* The gap that it leaves to the car ahead, in seconds. */
#define FOLLOWING_GAP 0.1

/* A car is beside this one if it is less far ahead than this share of being clear. */
#define BESIDE_SHARE 0.8

/* A car this many lengths above or below the route is on another road. */
#define OTHER_ROAD_LENGTHS 0.8

typedef struct Looking {
    const Driving *driving;
    Traffic *traffic;
} Looking;

static void keep_if_near(Traffic *traffic, Rival rival) {
    Rival *farthest = traffic->rivals;
    if (traffic->count < MAX_RIVALS) {
        traffic->rivals[traffic->count++] = rival;
        return;
    }
    for (Rival *other = traffic->rivals; other < traffic->rivals + MAX_RIVALS; other++) {
        farthest = other->ahead > farthest->ahead ? other : farthest;
    }
    *farthest = rival.ahead < farthest->ahead ? rival : *farthest;
}

static double half_along(const ConvexProxy *shape, Vec3 direction) {
    return tr_proxy_extent(shape, direction) - vec_dot(shape->position, direction);
}

/* Those behind must look out for themselves. */
static void note_rival(void *context, const TreadBody *body, const ConvexProxy *shape) {
    const Driving *driving = ((const Looking *)context)->driving;
    const Track *track = &driving->track;
    const TreadProgress *own = &driving->driver->progress;
    if (shape == NULL || body->id == driving->car->id) {
        return;
    }
    TreadProgress theirs = *own;
    tr_track_follow(track, &theirs, body->pose.position);
    const Cursor cursor = tr_cursor_at(track, &theirs);
    const Vec3 along = track_level(track, cursor.direction);
    const Vec3 right = vec(-along.z, 0, along.x);
    const Vec3 velocity = track_level(track, vec_sub(body->rigid.velocity, driving->car->drift));
    const double above = tr_height_over(track, &theirs, body->pose.position) -
                         tr_height_over(track, own, driving->car->position);
    const Rival rival = {theirs.distance - own->distance, theirs.offset,
                         vec_dot(velocity, along),        vec_dot(velocity, right),
                         half_along(shape, along),        half_along(shape, right)};
    if (rival.ahead > -rival.half_length &&
        fabs(above) < driving->tuning->height + OTHER_ROAD_LENGTHS * driving->tuning->length) {
        keep_if_near(((const Looking *)context)->traffic, rival);
    }
}

TreadStatus tr_see_traffic(const Driving *driving, double reach, Traffic *traffic) {
    const TreadCar *car = driving->car;
    const Region region = {
        .origin = car->position,
        .axes = driving->track.axes,
        .box = box_around(vec_all(0), vec_all(reach)),
        .filter = {car->filter.mask, car->filter.ignore, car->filter.kinds & TREAD_KIND_CAR}};
    traffic->count = 0;
    return tr_visit(driving->query, &region,
                    &(Visitor){.visit_body = note_rival, .context = &(Looking){driving, traffic}});
}

/* A rival that is under way is taken to speed up as much as this car does. */
static Encounter meet(const Driving *driving, const Rival *rival, const TreadProgress *progress,
                      double width, double seconds) {
    const TreadProgress *start = &driving->driver->progress;
    const bool is_under_way = rival->speed > PARKED_SPEED;
    const double speed = max_d(driving->car->speed, 0);
    const double gone = progress->distance - start->distance;
    const double ahead = rival->ahead + rival->speed * seconds -
                         (is_under_way ? min_d(gone, speed * seconds) : gone);
    const double aside =
        rival->offset + rival->side_speed * min_d(seconds, SIDE_FORESIGHT) - progress->offset;
    const double lengths = rival->half_length + driving->tuning->length / 2;
    if ((is_under_way && seconds > FORESIGHT) || fabs(aside) > rival->half_width + width / 2 ||
        !within(ahead, -lengths, lengths + FOLLOWING_GAP * speed)) {
        return MEETS_NOBODY;
    }
    if (rival->ahead < lengths * BESIDE_SHARE) {
        const bool closes = fabs(aside) + (width - driving->tuning->width) / 2 <
                            fabs(rival->offset - start->offset);
        return closes ? CROWDS_ONE_BESIDE : MEETS_NOBODY;
    }
    return is_under_way ? CATCHES_ONE_UP : MEETS_A_PARKED_CAR;
}

Encounter tr_meet_traffic(const Driving *driving, const Traffic *traffic,
                          const TreadProgress *progress, double width, double seconds) {
    Encounter worst = MEETS_NOBODY;
    for (const Rival *rival = traffic->rivals; rival < traffic->rivals + traffic->count; rival++) {
        const Encounter encounter = meet(driving, rival, progress, width, seconds);
        worst = encounter > worst ? encounter : worst;
    }
    return worst;
}
