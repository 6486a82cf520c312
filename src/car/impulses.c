/* Two cars that collide each see the other as it was a tick ago. Both compute the same impulse and
 * take their own part of it, so the order of their steps changes nothing. */
#include "car/impulses.h"
#include "car/collider.h"
#include "car/limits.h"
#include "collide/gather.h"
#include "moves/dynamic.h"

/* The exponential rate at which an overlap is removed, in 1/s. */
#define SEPARATION_RATE 20.0

/* A car that is this fraction of its width inside another car drives no deeper. */
#define MAX_OVERLAP_PER_WIDTH 0.05

/* Two cars' measures of their gap differ by less than this, in m. Cars that would just touch at the
 * tick's end collide in the next tick, or rounding could let only one of them see the collision. */
#define GAP_ROUNDING 1e-8

/* A dynamic body that the car still closes on at this speed, in m/s, a tick after pushing it, is
 * pinned against something. */
#define PINNED_SPEED 1.0

/* The axis along which two shapes will first touch in this tick, or along which they overlap
 * least. */
typedef struct ContactAxis {
    Vec3 normal; /* A unit vector toward this car. */
    double gap;  /* The present distance along the normal, in m; negative in an overlap. */
    double time; /* The time of impact, as a fraction of the tick. In an overlap, it is the gap. */
} ContactAxis;

/* A swept separating axis test between this car's chassis and another shape. */
typedef struct AxisTest {
    const CarTick *tick;
    const ConvexProxy *other;
    Vec3 relative_displacement; /* This car's displacement in the tick, minus the other shape's. */
    ContactAxis contact;        /* The best contact axis so far. */
} AxisTest;

/* Returns whether the two shapes stay apart along an axis for the whole tick. If they do not, and
 * `may_push` is set, the axis is a candidate for the contact. */
static bool is_separating(AxisTest *test, Vec3 axis, bool may_push) {
    const CarTick *tick = test->tick;
    const Vec3 centre = chassis_centre(tick, &tick->pose);
    const double extent = extent_along(&tick->pose.axes, tick->half_extents, axis);
    for (int side = -1; side <= 1 && vec_length2(axis) > 0; side += 2) {
        const Vec3 normal = vec_scale(axis, side);
        const double gap = vec_dot(normal, centre) - extent - tr_proxy_extent(test->other, normal);
        const double end_gap = gap + vec_dot(normal, test->relative_displacement);
        if (gap >= 0 && end_gap >= -GAP_ROUNDING) {
            return true;
        }
        const double time = gap > 0 ? gap / (gap - end_gap) : gap;
        if (may_push && time > test->contact.time) {
            test->contact = (ContactAxis){normal, gap, time};
        }
    }
    return false;
}

/* Returns whether two cars touch in this tick. Cars push each other only horizontally. */
static bool cars_touch(AxisTest *test) {
    const Axes *both[2] = {&test->tick->pose.axes, &test->other->axes};
    for (int i = 0; i < 2; i++) {
        if (is_separating(test, vec_normalize(both[i]->y), false) ||
            is_separating(test, vec_normalize(horizontal(both[i]->x)), true) ||
            is_separating(test, vec_normalize(horizontal(both[i]->z)), true)) {
            return false;
        }
    }
    return true;
}

static bool dynamic_overlaps(AxisTest *test) {
    const CarTick *tick = test->tick;
    const Axes *car_axes = &tick->pose.axes;
    const Axes *other = &test->other->axes;
    const Vec3 apart =
        axes_to_local(car_axes, vec_sub(test->other->position, chassis_centre(tick, &tick->pose)));
    const Vec3 nearest =
        vec_min(vec_max(apart, vec_scale(tick->half_extents, -1)), tick->half_extents);
    const Vec3 axes[] = {car_axes->x,
                         car_axes->y,
                         car_axes->z,
                         other->x,
                         other->y,
                         other->z,
                         axes_to_parent(car_axes, vec_sub(apart, nearest))};
    for (size_t i = 0; i < sizeof axes / sizeof *axes; i++) {
        if (is_separating(test, vec_normalize(axes[i]), true)) {
            return false;
        }
    }
    return true;
}

/* On the ground, the change is kept along the ground, so that a collision does not launch the
 * car. */
static void change_velocity(CarTick *tick, Vec3 change) {
    const Vec3 along = tick->ground.touching ? along_plane(change, driving_normal(tick)) : change;
    tick->velocity = vec_add(tick->velocity, along);
}

static double reduced_mass(const CarTick *tick, const TreadBody *other) {
    return 1 / (other->rigid.inverse_mass + 1 / tick->tuning->mass);
}

/* The context of the visits to nearby cars and dynamic bodies. */
typedef struct BodyVisit {
    CarTick *tick;
    size_t ignored_count;
} BodyVisit;

static void collide_with_car(CarTick *tick, const TreadBody *other, const ConvexProxy *shape) {
    tick->is_near_car = true;
    const Vec3 other_velocity = to_local_vector(&tick->scene, other->rigid.velocity);
    const Vec3 relative = vec_sub(tick->shown_velocity, other_velocity);
    AxisTest test = {tick, shape, vec_scale(relative, tick->dt), {.time = -DBL_MAX}};
    if (!cars_touch(&test)) {
        return;
    }
    /* Two cars at the same position find the same normal, so their ids decide which takes which
     * direction. */
    const Vec3 apart = vec_sub(chassis_centre(tick, &tick->pose), shape->position);
    const bool is_flipped =
        fabs(vec_dot(apart, test.contact.normal)) < FLOAT_ERROR && tick->car->id < other->id;
    const Vec3 normal = vec_scale(test.contact.normal, is_flipped ? -1 : 1);
    const double mass_fraction = reduced_mass(tick, other) / tick->tuning->mass;
    const double closing_speed = max_d(-vec_dot(relative, normal), 0);
    double change = mass_fraction * (1 + tick->tuning->bounce) * closing_speed;
    if (test.contact.gap < -MAX_OVERLAP_PER_WIDTH * tick->tuning->width) {
        change = max_d(change, min_d(closing_speed, -vec_dot(tick->shown_velocity, normal)));
    }
    /* The cars aim for a small gap, or they would approach a gap of zero for ever. */
    const double overlap = test.contact.gap < 0 ? SLOP - test.contact.gap : 0;
    const double separation_speed =
        mass_fraction * overlap * (1 - tr_decay(SEPARATION_RATE * tick->dt)) / tick->dt;
    change_velocity(tick, vec_scale(normal, change));
    /* Until the time of impact, the car goes on at its old velocity. */
    tick->external_velocity = vec_add_scaled(
        tick->external_velocity, normal, separation_speed - change * max_d(test.contact.time, 0));
    record_hit(tick, closing_speed, normal, other->id);
}

/* Gives a dynamic body an impulse against `normal`, as a force that lasts for the tick. */
static void add_impulse(CarTick *tick, TreadBodyId body, Vec3 normal, double impulse) {
    TreadForces *forces = &tick->car->forces;
    if (forces->count < TREAD_MAX_FORCES) {
        add_force(forces,
                  (TreadForce){
                      body, to_world_vector(&tick->scene, vec_scale(normal, -impulse / tick->dt)),
                      vec_all(0)});
    }
}

static double closing_speed_on(const CarTick *tick, const TreadBody *body, Vec3 normal) {
    const Vec3 other_velocity =
        to_local_vector(&tick->scene, vec_sub(body->rigid.velocity, tick->car->drift));
    return vec_dot(vec_sub(other_velocity, tick->velocity), normal);
}

/* The physics engine does not know of the car, so a dynamic body can fall or slide into the
 * chassis. Such a body is stopped and eased out, and the chassis' sweeps ignore it meanwhile. */
static void expel_dynamic(BodyVisit *visit, const TreadBody *body, const ConvexProxy *shape) {
    CarTick *tick = visit->tick;
    AxisTest test = {tick, shape, vec_all(0), {.time = -DBL_MAX}};
    if (body->id == tick->ground.body || visit->ignored_count == MAX_IGNORED_BODIES ||
        !dynamic_overlaps(&test)) {
        return;
    }
    const Vec3 normal = test.contact.normal;
    const double closing_speed = closing_speed_on(tick, body, normal);
    const double separation_speed =
        -test.contact.gap * (1 - tr_decay(SEPARATION_RATE * tick->dt)) / tick->dt;
    const double impulse = reduced_mass(tick, body) * max_d(closing_speed + separation_speed, 0);
    tick->ignored[visit->ignored_count++] = body->id;
    add_impulse(tick, body->id, normal, impulse);
    change_velocity(tick, vec_scale(normal, impulse / tick->tuning->mass));
    record_hit(tick, closing_speed, normal, body->id);
}

static void visit_body(void *context, const TreadBody *body, const ConvexProxy *shape) {
    BodyVisit *visit = context;
    if (shape != NULL && body->kind == TREAD_KIND_LOOSE) {
        expel_dynamic(visit, body, shape);
    } else if (shape != NULL && body->id != visit->tick->car->id) {
        collide_with_car(visit->tick, body, shape);
    }
}

static void visit_bodies(BodyVisit *visit, uint32_t kind, double reach) {
    CarTick *tick = visit->tick;
    if ((tick->car->filter.kinds & kind) && scene_may_hold(tick->scene.query, kind)) {
        const Region region =
            car_region(tick, box_expanded(chassis_bounds(tick, &tick->pose), reach), kind);
        local_scene_note(&tick->scene,
                         tr_visit(tick->scene.query, &region,
                                  &(Visitor){.visit_body = visit_body, .context = visit}));
    }
}

void tr_car_collide_with_bodies(CarTick *tick) {
    BodyVisit visit = {tick, 0};
    visit_bodies(&visit, TREAD_KIND_CAR,
                 (vec_length(tick->shown_velocity) + MAX_ONCOMING_SPEED) * tick->dt);
    visit_bodies(&visit, TREAD_KIND_LOOSE, 0);
}

static bool has_pushed(const CarTick *tick, TreadBodyId body) {
    const TreadForces *forces = &tick->car->forces;
    for (uint32_t i = 0; i < forces->count; i++) {
        if (forces->items[i].body == body) {
            return true;
        }
    }
    return false;
}

/* The dynamic body stops the chassis for the rest of this tick, but takes only as much of the car's
 * speed as its mass warrants. A pinned body seems twice as heavy in each tick, until the car has
 * stopped too. */
void tr_car_push_dynamic(CarTick *tick, TreadContact contact) {
    TreadCarMemory *memory = &tick->car->memory;
    const TreadBody body = tr_car_find_body(tick, contact.body, wheel_reach(tick));
    const double closing_speed = closing_speed_on(tick, &body, contact.normal);
    if (body.kind != TREAD_KIND_LOOSE || has_pushed(tick, body.id) || closing_speed <= 0) {
        return;
    }
    const double impulse = reduced_mass(tick, &body) * closing_speed * (1 + tick->tuning->bounce);
    memory->mass_scale = closing_speed > PINNED_SPEED ? max_d(2 * tick->last_mass_scale, 1) : 0;
    const double change = impulse / tick->tuning->mass;
    add_impulse(tick, body.id, contact.normal, impulse);
    change_velocity(tick, vec_scale(contact.normal, max_d(change, min_d(change * memory->mass_scale,
                                                                        closing_speed))));
    record_hit(tick, closing_speed, contact.normal, body.id);
}

void tr_car_apply_weight(CarTick *tick) {
    const TreadBody body = tr_car_find_body(tick, tick->ground.body, wheel_reach(tick));
    if (body.kind == TREAD_KIND_LOOSE && tick->car->forces.count < TREAD_MAX_FORCES) {
        press(&tick->car->forces, &body, to_world_point(&tick->scene, tick->pose.position),
              to_world_vector(&tick->scene, vec(0, -1, 0)), tick->tuning->mass * tick->gravity);
    }
}
