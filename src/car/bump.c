/* Blows between bodies that have a mass. Two cars each see the other as it was a tick ago, work out
 * the same blow and take their own share of it, so the order of their steps changes nothing. */
#include "car/chassis.h"
#include "moves/dynamic.h"

/* 1/s at which an overlap is undone. */
#define PARTING_RATE 20.0

/* A car that is this share of its width inside another drives no deeper. */
#define SOFTNESS_PER_WIDTH 0.05

/* Others are looked for as if they were coming at up to this many m/s, plus its own speed. */
#define ONCOMING_SPEED 100.0

/* A prop that is still being run into at this many m/s, a tick after the blow, is held by
 * something.
 */
#define JAMMED_SPEED 1.0

/* The line along which two shapes will touch in this tick, or overlap least. */
typedef struct Meeting {
    Vec3 normal; /* toward this car */
    double gap;  /* m, now */
    double time; /* the share of the tick; if they overlap, less than 0 by the depth */
} Meeting;

typedef struct Pair {
    const Tick *tick;
    const ConvexProxy *other;
    Vec3 closing; /* m in this tick: this car's travel, less the other's */
    Meeting meeting;
} Pair;

/* Whether they stay apart along an axis. If not, and if `may_push`, it may be where they meet. */
static bool stay_apart(Pair *pair, Vec3 axis, bool may_push) {
    const Tick *tick = pair->tick;
    const Vec3 centre = chassis_centre(tick, &tick->stance);
    const double extent = vec_dot(vec_abs(axes_to_local(&tick->stance.axes, axis)), tick->half);
    for (int side = -1; side <= 1 && vec_length2(axis) > 0; side += 2) {
        const Vec3 normal = vec_scale(axis, side);
        const double gap = vec_dot(normal, centre) - extent - tr_proxy_extent(pair->other, normal);
        const double last = gap + vec_dot(normal, pair->closing);
        if (gap >= 0 && last >= 0) {
            return true;
        }
        const double time = gap > 0 ? gap / (gap - last) : gap;
        if (may_push && time > pair->meeting.time) {
            pair->meeting = (Meeting){normal, gap, time};
        }
    }
    return false;
}

/* Cars only push each other sideways. */
static bool cars_meet(Pair *pair) {
    const Axes *both[2] = {&pair->tick->stance.axes, &pair->other->axes};
    for (int i = 0; i < 2; i++) {
        if (stay_apart(pair, vec_normalize(both[i]->y), false) ||
            stay_apart(pair, vec_normalize(horizontal(both[i]->x)), true) ||
            stay_apart(pair, vec_normalize(horizontal(both[i]->z)), true)) {
            return false;
        }
    }
    return true;
}

static bool prop_overlaps(Pair *pair) {
    const Tick *tick = pair->tick;
    const Axes *own = &tick->stance.axes;
    const Axes *other = &pair->other->axes;
    const Vec3 apart =
        axes_to_local(own, vec_sub(pair->other->position, chassis_centre(tick, &tick->stance)));
    const Vec3 nearest = vec_min(vec_max(apart, vec_scale(tick->half, -1)), tick->half);
    const Vec3 axes[] = {own->x,
                         own->y,
                         own->z,
                         other->x,
                         other->y,
                         other->z,
                         axes_to_parent(own, vec_sub(apart, nearest))};
    for (size_t i = 0; i < sizeof axes / sizeof *axes; i++) {
        if (stay_apart(pair, vec_normalize(axes[i]), true)) {
            return false;
        }
    }
    return true;
}

/* A blow along the ground leaves it on the ground. */
static void change_velocity(Tick *tick, Vec3 change) {
    const Vec3 along = tick->ground.touching ? lifted(change, driving_plane(tick)) : change;
    tick->velocity = vec_add(tick->velocity, along);
}

static double reduced_mass(const Tick *tick, const TreadBody *other) {
    return 1 / (other->rigid.inverse_mass + 1 / tick->tuning->mass);
}

typedef struct Bumping {
    Tick *tick;
    Vec3 velocity; /* over the world, as the others see it */
    size_t intruder_count;
} Bumping;

static void bump_car(const Bumping *bumping, const TreadBody *other, const ConvexProxy *shape) {
    Tick *tick = bumping->tick;
    const Vec3 theirs = to_local_vector(&tick->scene, other->rigid.velocity);
    const Vec3 relative = vec_sub(bumping->velocity, theirs);
    Pair pair = {tick, shape, vec_scale(relative, tick->dt), {.time = -DBL_MAX}};
    if (!cars_meet(&pair)) {
        return;
    }
    /* Two on one spot find the same line, so their ids say who goes which way. */
    const Vec3 apart = vec_sub(chassis_centre(tick, &tick->stance), shape->position);
    const bool is_flipped =
        fabs(vec_dot(apart, pair.meeting.normal)) < FLOAT_ERROR && tick->car->id < other->id;
    const Vec3 normal = vec_scale(pair.meeting.normal, is_flipped ? -1 : 1);
    const double share = reduced_mass(tick, other) / tick->tuning->mass;
    const double closing = max_d(-vec_dot(relative, normal), 0);
    double change = share * (1 + tick->tuning->bounce) * closing;
    if (pair.meeting.gap < -SOFTNESS_PER_WIDTH * tick->tuning->width) {
        change = max_d(change, min_d(closing, -vec_dot(bumping->velocity, normal)));
    }
    const double parting =
        share * max_d(-pair.meeting.gap, 0) * (1 - tr_decay(PARTING_RATE * tick->dt)) / tick->dt;
    change_velocity(tick, vec_scale(normal, change));
    /* Until they touch, it goes on as it was. */
    tick->glide =
        vec_add_scaled(tick->glide, normal, parting - change * max_d(pair.meeting.time, 0));
    note_hit(tick, closing, normal, other->id);
}

static void strike(Tick *tick, TreadBodyId prop, Vec3 normal, double impulse) {
    TreadForces *forces = &tick->car->forces;
    if (forces->count < TREAD_MAX_FORCES) {
        add_force(forces,
                  (TreadForce){
                      prop, to_world_vector(&tick->scene, vec_scale(normal, -impulse / tick->dt)),
                      vec_all(0)});
    }
}

static double closing_on(const Tick *tick, const TreadBody *prop, Vec3 normal) {
    const Vec3 theirs =
        to_local_vector(&tick->scene, vec_sub(prop->rigid.velocity, tick->car->drift));
    return vec_dot(vec_sub(theirs, tick->velocity), normal);
}

/* A prop's engine does not know of the car, so one can fall or slide into it. It is stopped and
 * eased out, and until then the chassis does not see it. */
static void expel_prop(Bumping *bumping, const TreadBody *prop, const ConvexProxy *shape) {
    Tick *tick = bumping->tick;
    Pair pair = {tick, shape, vec_all(0), {.time = -DBL_MAX}};
    if (prop->id == tick->ground.body || bumping->intruder_count == MAX_INTRUDERS ||
        !prop_overlaps(&pair)) {
        return;
    }
    const Vec3 normal = pair.meeting.normal;
    const double closing = closing_on(tick, prop, normal);
    const double easing = -pair.meeting.gap * (1 - tr_decay(PARTING_RATE * tick->dt)) / tick->dt;
    const double impulse = reduced_mass(tick, prop) * max_d(closing + easing, 0);
    tick->intruders[bumping->intruder_count++] = prop->id;
    strike(tick, prop->id, normal, impulse);
    change_velocity(tick, vec_scale(normal, impulse / tick->tuning->mass));
    note_hit(tick, closing, normal, prop->id);
}

static void meet(void *context, const TreadBody *body, const ConvexProxy *shape) {
    Bumping *bumping = context;
    if (shape != NULL && body->kind == TREAD_KIND_LOOSE) {
        expel_prop(bumping, body, shape);
    } else if (shape != NULL && body->id != bumping->tick->car->id) {
        bump_car(bumping, body, shape);
    }
}

static void visit(Bumping *bumping, uint32_t kind, double reach) {
    Tick *tick = bumping->tick;
    if ((tick->car->filter.kinds & kind) && scene_may_hold(tick->scene.query, kind)) {
        const Region region =
            car_region(tick, box_expanded(chassis_bounds(tick, &tick->stance), reach), kind);
        local_scene_note(&tick->scene,
                         tr_visit(tick->scene.query, &region,
                                  &(Visitor){.visit_body = meet, .context = bumping}));
    }
}

void tr_car_bump(Tick *tick) {
    Bumping bumping = {tick,
                       vec_add(tick->velocity, to_local_vector(&tick->scene, tick->car->drift)), 0};
    visit(&bumping, TREAD_KIND_CAR, (vec_length(bumping.velocity) + ONCOMING_SPEED) * tick->dt);
    visit(&bumping, TREAD_KIND_LOOSE, 0);
}

static bool has_struck(const Tick *tick, TreadBodyId prop) {
    const TreadForces *forces = &tick->car->forces;
    for (uint32_t i = 0; i < forces->count; i++) {
        if (forces->items[i].body == prop) {
            return true;
        }
    }
    return false;
}

/* The prop stops the chassis for the rest of this tick, but takes only its share of the speed. One
 * that cannot get away seems twice as heavy in each tick, until the car has stopped too. */
void tr_car_shove(Tick *tick, TreadContact contact) {
    TreadCarMemory *memory = &tick->car->memory;
    const TreadBody prop = tr_car_find(tick, contact.body, wheel_reach(tick));
    const double closing = closing_on(tick, &prop, contact.normal);
    if (prop.kind != TREAD_KIND_LOOSE || has_struck(tick, prop.id) || closing <= 0) {
        return;
    }
    const double impulse = reduced_mass(tick, &prop) * closing * (1 + tick->tuning->bounce);
    memory->jam = closing > JAMMED_SPEED ? max_d(2 * tick->last_jam, 1) : 0;
    const double own = impulse / tick->tuning->mass;
    strike(tick, prop.id, contact.normal, impulse);
    change_velocity(tick, vec_scale(contact.normal, max_d(own, min_d(own * memory->jam, closing))));
    note_hit(tick, closing, contact.normal, prop.id);
}

void tr_car_weigh(Tick *tick) {
    const TreadBody prop = tr_car_find(tick, tick->ground.body, wheel_reach(tick));
    if (prop.kind == TREAD_KIND_LOOSE && tick->car->forces.count < TREAD_MAX_FORCES) {
        press(&tick->car->forces, &prop, to_world_point(&tick->scene, tick->stance.position),
              to_world_vector(&tick->scene, vec(0, -1, 0)),
              tick->tuning->mass * tick->tuning->gravity);
    }
}
