/* Impulses alone let cars sink into each other, since each car expects the other to recoil even if
 * a wall or a queue is in its path. Each car therefore looks along the queue for itself. It reads
 * only the bodies of the last tick, so the order of the cars' steps changes nothing. */
#include "car/spacing.h"
#include "car/collider.h"
#include "car/limits.h"
#include "collide/gather.h"

/* A search keeps this many of the nearest cars, and a queue is followed for as many. */
#define MAX_NEIGHBOURS 16

/* A car works out the planes of at most this many cars that it counts on to draw back. */
#define MAX_CARS_AHEAD 8

/* A car holds up a queue only if the cosine between the gap to it and the queue's direction is at
 * least this. That is nearly a right angle, since a wall on the other side can make a wedge. */
#define MIN_QUEUE_COSINE 0.1

/* A wall holds a queue if the queue can give less than this fraction of the distance asked. */
#define PINNED_FRACTION 0.25

/* A car is asked to give way by this much more than is needed, in m, so that a wall behind it is
 * found even at rest. */
#define SPARE_DISTANCE 0.02

/* A car may graze a free car at the angle with this sine, and the overlap then shoves that car
 * aside. Otherwise the slightest wedge between a wall and a rival would hold a car at full speed.
 */
#define GRAZING_SINE 0.05
#define MAX_GRAZING_DEPTH 0.01 /* In m. */

/* A car as a moving box. Its vectors leave out what the stepping car's platform has carried. */
typedef struct CarBox {
    TreadBodyId id;
    Vec3 centre, half_extents;
    Axes axes;
    Vec3 displacement; /* The displacement in this tick, in m, if the car kept its velocity. */
} CarBox;

typedef struct Neighbours {
    const CarTick *tick;
    Vec3 centre; /* The centre of the search, which the cars are sorted by their distance from. */
    CarBox cars[MAX_NEIGHBOURS];
    unsigned count;
} Neighbours;

static double half_extent_of(const ConvexProxy *shape, Vec3 axis) {
    return tr_proxy_extent(shape, axis) - vec_dot(shape->position, axis);
}

static void visit_car(void *context, const TreadBody *body, const ConvexProxy *shape) {
    Neighbours *found = context;
    const CarTick *tick = found->tick;
    if (shape == NULL || body->id == tick->car->id) {
        return;
    }
    const Vec3 carried = tick->pose.position;
    /* The proxy's axes carry the shape's scale. */
    const Axes axes = {vec_normalize(shape->axes.x), vec_normalize(shape->axes.y),
                       vec_normalize(shape->axes.z), false};
    CarBox car = {
        body->id,
        vec_add(shape->position, carried),
        {half_extent_of(shape, axes.x), half_extent_of(shape, axes.y),
         half_extent_of(shape, axes.z)},
        axes,
        vec_sub(vec_scale(to_local_vector(&tick->scene, body->rigid.velocity), tick->dt), carried)};
    /* A scene may visit in any order, so the list is sorted by distance and then by id. */
    for (CarBox *other = found->cars; other < found->cars + found->count; other++) {
        const double farther = vec_length2(vec_sub(other->centre, found->centre)) -
                               vec_length2(vec_sub(car.centre, found->centre));
        if (farther > 0 || (farther == 0 && other->id > car.id)) {
            const CarBox displaced = *other;
            *other = car;
            car = displaced;
        }
    }
    if (found->count < MAX_NEIGHBOURS) {
        found->cars[found->count++] = car;
    }
}

static void find_neighbours(CarTick *tick, const CarBox *car, double reach, Neighbours *found) {
    const TreadBox bounds = box_to_parent(box_around(vec_all(0), car->half_extents), &car->axes,
                                          vec_sub(car->centre, tick->pose.position));
    const Region region = car_region(tick, box_expanded(bounds, reach), TREAD_KIND_CAR);
    found->tick = tick;
    found->centre = car->centre;
    found->count = 0;
    local_scene_note(&tick->scene, tr_visit(tick->scene.query, &region,
                                            &(Visitor){.visit_body = visit_car, .context = found}));
}

/* The space between two cars along one axis. */
typedef struct Gap {
    Vec3 direction;  /* A unit vector from the first car toward the second. */
    double distance; /* The width of the space, in m; negative in an overlap. */
} Gap;

static Gap gap_along(const CarBox *from, const CarBox *to, Vec3 axis) {
    const double apart = vec_dot(vec_sub(to->centre, from->centre), axis);
    return (Gap){vec_scale(axis, apart < 0 ? -1 : 1),
                 fabs(apart) - extent_along(&from->axes, from->half_extents, axis) -
                     extent_along(&to->axes, to->half_extents, axis)};
}

/* Finds the horizontal gap that the `relative` displacement of `from` closes last, or leaves
 * widest. Returns false if one car passes over the other. */
static bool find_gap(const CarBox *from, const CarBox *to, Vec3 relative, Gap *best) {
    const Axes *both[2] = {&from->axes, &to->axes};
    double best_score = -DBL_MAX;
    for (int i = 0; i < 4; i++) {
        const Axes *axes = both[i / 2];
        const Gap above = gap_along(from, to, axes->y);
        if (above.distance > max_d(vec_dot(relative, above.direction), 0)) {
            return false;
        }
        const Vec3 axis = vec_normalize(horizontal(i % 2 ? axes->x : axes->z));
        const Gap gap = gap_along(from, to, axis);
        const double closing = vec_dot(relative, gap.direction);
        /* Overlaps score below 0, gaps that close from 0 to 1, and gaps that last above 1. */
        double score = gap.distance;
        if (gap.distance > 0) {
            score = closing > gap.distance ? gap.distance / closing : 1 + gap.distance - closing;
        }
        if (vec_length2(axis) > 0 && score > best_score) {
            best_score = score;
            *best = gap;
        }
    }
    return best_score > -DBL_MAX;
}

/* Returns how far the plane between two cars lies ahead of the first, in m. `own` and `other` are
 * their displacements along the gap. The second car finds the same plane from its side, so the two
 * never both take the gap. A negative result means that the first car must draw back. */
static double share_of_gap(double gap, double own, double other) {
    if (own - other <= gap) {
        return (own + gap + other) / 2;
    }
    if (own > 0 && other < 0) {
        return gap * own / (own - other);
    }
    /* The car ahead is not counted on to recoil, since a third car may hold it. */
    return own > 0 ? gap + other : own;
}

static double front_of(const CarBox *car, Vec3 direction) {
    return vec_dot(car->centre, direction) + extent_along(&car->axes, car->half_extents, direction);
}

/* How far a car can give way along a direction. */
typedef struct Room {
    double distance; /* The distance that the car can cover in this tick, in m. */
    bool is_pinned;  /* A wall holds the car, or the queue beyond the car. */
} Room;

/* Returns how far the scene and some planes let another car go, up to `wanted`. A copy of the tick
 * takes that car's shape for one sweep. */
static Room room_in_scene(CarTick *tick, const CarBox *car, Vec3 direction, double wanted,
                          const Spacing *planes, unsigned plane_count) {
    CarTick other = *tick;
    other.pose = (ChassisPose){.position = car->centre, .axes = car->axes};
    other.half_extents = car->half_extents;
    other.centre_height = 0;
    for (other.spacing_count = 0; other.spacing_count < plane_count; other.spacing_count++) {
        other.spacing[other.spacing_count] = planes[other.spacing_count];
    }
    /* The car keeps its motion across the direction, which a wall may deflect. */
    const Vec3 path = vec_add_scaled(horizontal(car->displacement), direction,
                                     wanted - vec_dot(car->displacement, direction));
    ChassisPose to = other.pose;
    to.position = vec_add(car->centre,
                          car->axes.y.y >= MIN_SUPPORT_Y ? along_plane(path, car->axes.y) : path);
    const SweepOptions options = {.max_overlap = WALL_SKIN,
                                  .max_correction = DBL_MAX,
                                  .flattens_walls = true,
                                  .keeps_spacing = true};
    SweepResult result;
    Room room = {plane_count > 0 ? 0 : wanted, false};
    if (tr_car_sweep(&other, &to, options, &result)) {
        room = (Room){vec_dot(vec_sub(other.pose.position, car->centre), direction),
                      result.walls.count > 0};
    }
    tick->scene = other.scene;
    return room;
}

/* Returns how far a car may advance on the next, in m. Past their gap it counts on the next to draw
 * back, and so works out the planes that the next will find for itself. `cars_left` bounds that
 * search, and falls below 0 if it was cut short. */
/* NOLINTNEXTLINE(misc-no-recursion) */
static double advance_on(CarTick *tick, const CarBox *car, const CarBox *next, Gap gap,
                         int *cars_left) {
    const double distance = max_d(gap.distance, 0);
    const double share = share_of_gap(distance, vec_dot(car->displacement, gap.direction),
                                      vec_dot(next->displacement, gap.direction));
    if (share <= distance || --*cars_left < 0) {
        return share;
    }
    if (gap.distance < -2 * MAX_GRAZING_DEPTH) {
        return 0; /* The next car has failed to draw back. */
    }
    Neighbours near;
    Spacing planes[MAX_SPACINGS];
    unsigned count = 0;
    find_neighbours(tick, next, 2 * (share + vec_length(next->displacement)), &near);
    for (const CarBox *far = near.cars; far < near.cars + near.count && count < MAX_SPACINGS;
         far++) {
        Gap beyond;
        if (far->id != next->id && far->id != car->id &&
            find_gap(next, far, vec_sub(next->displacement, far->displacement), &beyond)) {
            const double advance = advance_on(tick, next, far, beyond, cars_left);
            planes[count++] =
                (Spacing){beyond.direction, .limit = front_of(next, beyond.direction) + advance};
        }
    }
    const Room room = room_in_scene(tick, next, gap.direction, share - distance, planes, count);
    return clamp(distance + room.distance, 0, share);
}

/* The cars that one car would push ahead of it. */
typedef struct Queue {
    Vec3 direction;
    double wanted; /* The distance that the first car is asked to cover, in m. */
    CarBox cars[MAX_NEIGHBOURS];
    double slack[MAX_NEIGHBOURS]; /* The sum of the gaps from the first car to each car, in m. */
    unsigned count;
} Queue;

static bool is_queued(const Queue *queue, TreadBodyId id) {
    for (unsigned i = 0; i < queue->count; i++) {
        if (queue->cars[i].id == id) {
            return true;
        }
    }
    return false;
}

/* Adds the cars that the queue's car at `index` would reach. */
static void extend_queue(CarTick *tick, Queue *queue, unsigned index) {
    const CarBox *car = &queue->cars[index];
    const double left = queue->wanted - queue->slack[index];
    Neighbours near;
    find_neighbours(tick, car, left, &near);
    for (const CarBox *next = near.cars; next < near.cars + near.count; next++) {
        Gap gap;
        if (queue->count == MAX_NEIGHBOURS || is_queued(queue, next->id) ||
            !find_gap(car, next, vec_scale(queue->direction, left), &gap)) {
            continue;
        }
        const double cosine = vec_dot(gap.direction, queue->direction);
        if (cosine >= MIN_QUEUE_COSINE && gap.distance < left * cosine) {
            queue->slack[queue->count] = queue->slack[index] + max_d(gap.distance, 0) / cosine;
            queue->cars[queue->count++] = *next;
        }
    }
}

/* Returns how far a car can give way, up to `wanted`. An impulse passes along a queue by one car in
 * each tick, so the cars beyond the first are counted on only for the speed that they have. */
static Room room_in_queue(CarTick *tick, const CarBox *first, Vec3 direction, double wanted) {
    Queue queue = {direction, wanted, {*first}, .count = 1};
    Room room = {wanted, false};
    for (unsigned i = 0; i < queue.count; i++) {
        const double slack = queue.slack[i];
        const Room own = room_in_scene(tick, &queue.cars[i], direction, wanted - slack, NULL, 0);
        const double moving = i > 0 ? vec_dot(queue.cars[i].displacement, direction) : wanted;
        room.distance = min_d(room.distance, slack + min_d(own.distance, moving));
        room.is_pinned |= own.is_pinned && slack + own.distance < PINNED_FRACTION * wanted;
        extend_queue(tick, &queue, i);
    }
    return room;
}

/* `planned` is this car's displacement after its impulses, and `margin` bounds what its pedals and
 * its steering can add to that, in m. */
static void add_spacing(CarTick *tick, const CarBox *self, const CarBox *other, Vec3 planned,
                        double margin) {
    Gap gap;
    if (!find_gap(self, other, vec_sub(self->displacement, other->displacement), &gap)) {
        return;
    }
    int cars_left = MAX_CARS_AHEAD;
    double allowed = advance_on(tick, self, other, gap, &cars_left);
    /* Walls can deflect the car toward a car that it was not heading for. */
    if (allowed > (1 + MAX_CORRECTION_GAIN) * (vec_length(planned) + margin)) {
        return;
    }
    const double wanted = vec_dot(planned, gap.direction) + margin - gap.distance;
    const Room room =
        wanted > 0 ? room_in_queue(tick, other, gap.direction, wanted) : (Room){0, false};
    if (cars_left < 0) {
        allowed = min_d(allowed, max_d(max_d(gap.distance, 0) + room.distance, 0));
    }
    allowed = max_d(allowed - SLOP, min_d(allowed, 0));
    if (!room.is_pinned) {
        allowed += clamp(min_d(gap.distance, 0) + MAX_GRAZING_DEPTH, 0,
                         GRAZING_SINE * fabs(vec_cross(planned, gap.direction).y));
    }
    tick->spacing[tick->spacing_count++] = (Spacing){
        gap.direction, front_of(self, gap.direction) + allowed, max_d(-allowed, 0), room.is_pinned};
}

void tr_car_find_spacing(CarTick *tick) {
    if (!tick->is_near_car || tick->car->is_crushed) {
        return;
    }
    const TreadCarTuning *tuning = tick->tuning;
    const TreadCar *car = tick->car;
    const CarBox self = {car->id, chassis_centre(tick, &tick->pose), tick->half_extents,
                         tick->pose.axes,
                         vec_sub(vec_scale(tick->shown_velocity, tick->dt), tick->pose.position)};
    const Vec3 planned = vec_scale(vec_add(tick->velocity, tick->external_velocity), tick->dt);
    const double turn = vec_length(planned) * fabs(car->steering) / tuning->wheelbase;
    const double margin = SPARE_DISTANCE + turn * vec_length(tick->half_extents) +
                          max_d(tuning->engine, tuning->brake) * tick->dt * tick->dt / 2;
    Neighbours near;
    find_neighbours(tick, &self,
                    (1 + MAX_CORRECTION_GAIN) * (vec_length(planned) + margin) +
                        MAX_ONCOMING_SPEED * tick->dt,
                    &near);
    for (unsigned i = 0; i < near.count && tick->spacing_count < MAX_SPACINGS; i++) {
        add_spacing(tick, &self, &near.cars[i], planned, margin);
    }
}
