#include "moves/forces.h"
#include "collide/gather.h"
#include "moves/dynamic.h"

/* A body that the mover touches is within this many metres of the capsule. */
#define TOUCH_MARGIN 0.05

/* A push allows for this many bodies behind the first, each within this many metres of the centre
 * of the one before. */
#define MAX_ROW 3
#define MAX_HALF_DEPTH 2.0

static TreadStatus find_touched(const MoverContext *context, TreadBodyId id, TreadBody *body) {
    const TreadMoverTuning *capsule = &context->capsule;
    const Vec3 up = axes_of(context->mover->frame).y;
    const Vec3 centre = vec_add_scaled(context->mover->position, up, capsule->height / 2);
    const Vec3 half = vec_add_scaled(vec_all(capsule->radius + TOUCH_MARGIN), vec_abs(up),
                                     capsule->height / 2 - capsule->radius);
    return tr_find_body(context->query, id, box_around(centre, half), body);
}

static TreadStatus weigh_on_ground(const MoverContext *context, double weight,
                                   TreadForces *forces) {
    const TreadMover *mover = context->mover;
    TreadBody ground;
    TRY(find_touched(context, mover->ground.body, &ground));
    if (ground.kind == TREAD_KIND_LOOSE) {
        const Vec3 up = axes_of(mover->frame).y;
        const Vec3 base = vec_add_scaled(mover->position, up, context->capsule.radius);
        press(forces, &ground, vec_add_scaled(base, mover->ground.normal, -context->capsule.radius),
              vec_scale(up, -1), weight);
    }
    return success();
}

/* Finds the dynamic body that `body` presses against in a direction. `next` has no id if there is
 * none. */
static TreadStatus find_next_in_row(const MoverContext *context, const TreadBody *body,
                                    Vec3 direction, TreadBody *next) {
    TreadFilter filter = solid_filter(context->mover);
    TreadHit ahead;
    TreadHit back;
    *next = tread_default_body();
    filter.ignore = body->id;
    TRY(tread_cast_ray(context->query, body->rigid.centre, vec_scale(direction, MAX_HALF_DEPTH),
                       filter, &ahead));
    if (!ahead.found) {
        return success();
    }
    filter.ignore = ahead.body;
    TRY(tread_cast_ray(context->query, ahead.point, vec_scale(direction, -TOUCH_MARGIN), filter,
                       &back));
    return back.body == body->id ? tr_find_hit_body(context->query, &ahead, next) : success();
}

/* Finds the heaviest of `first` and the dynamic bodies in a row behind it. */
static TreadStatus find_heaviest_in_row(const MoverContext *context, const TreadBody *first,
                                        Vec3 direction, TreadBody *heaviest) {
    TreadBody last = *heaviest = *first;
    for (int i = 0; i < MAX_ROW; i++) {
        TreadBody next;
        TRY(find_next_in_row(context, &last, direction, &next));
        if (next.kind != TREAD_KIND_LOOSE) {
            break;
        }
        *heaviest = next.rigid.inverse_mass < heaviest->rigid.inverse_mass ? next : *heaviest;
        last = next;
    }
    return success();
}

/* A horizontal push, in world space. */
typedef struct Thrust {
    Vec3 direction;
    double speed;      /* The mover's speed along `direction`, with its platform's, in m/s. */
    double force_left; /* In N. */
} Thrust;

/* Pushes no harder than brings the body to the mover's own speed. */
static void push_at(Thrust *thrust, const TreadBody *body, Vec3 point, double dt,
                    TreadForces *forces) {
    const double closing =
        thrust->speed - vec_dot(rigid_velocity_at(&body->rigid, point), thrust->direction);
    const double needed = rigid_mass_at(&body->rigid, point, thrust->direction) * closing / dt;
    thrust->force_left -=
        press(forces, body, point, thrust->direction, min_d(needed, thrust->force_left));
}

/* A light body cannot take the whole push without being shot away, so the rest goes straight to a
 * heavier body behind it. The last of the forces is kept for a carried body. */
static TreadStatus push_through(const MoverContext *context, Thrust *thrust, const TreadBody *first,
                                TreadForces *forces) {
    if (thrust->force_left <= 0 || forces->count >= TREAD_MAX_FORCES - 1) {
        return success();
    }
    TreadBody heaviest;
    TRY(find_heaviest_in_row(context, first, thrust->direction, &heaviest));
    if (heaviest.id != first->id) {
        push_at(thrust, &heaviest, heaviest.rigid.centre, context->dt, forces);
    }
    return success();
}

/* The mover pushes at the height of the body's centre of mass, so that a crate slides and does not
 * tip. */
static TreadStatus push_obstacle(const MoverContext *context, const Pusher *pusher,
                                 TreadForces *forces) {
    const TreadMover *mover = context->mover;
    const Axes axes = axes_of(mover->frame);
    const Vec3 inward =
        vec_scale(vec_normalize(horizontal(axes_to_local(&axes, mover->obstacle.normal))), -1);
    TreadBody body;
    TRY(find_touched(context, mover->obstacle.body, &body));
    if (body.kind != TREAD_KIND_LOOSE || vec_dot(pusher->intent, inward) <= 0) {
        return success();
    }
    const Vec3 direction = axes_to_parent(&axes, inward);
    const Vec3 touch = vec_add_scaled(mover->position, direction, context->capsule.radius);
    const Vec3 point =
        vec_add_scaled(touch, axes.y, vec_dot(vec_sub(body.rigid.centre, touch), axes.y));
    Thrust thrust = {direction,
                     vec_dot(pusher->velocity, inward) + vec_dot(mover->ride.drift, direction),
                     pusher->max_force};
    push_at(&thrust, &body, point, context->dt, forces);
    return push_through(context, &thrust, &body, forces);
}

/* A body that pushes the mover loses the momentum that it would lose to a still body of the mover's
 * mass. */
static TreadStatus resist_pusher(const MoverContext *context, TreadForces *forces) {
    const TreadMover *mover = context->mover;
    const double dt = context->dt;
    const Vec3 direction = vec_normalize(vec_add_scaled(mover->ride.shift, mover->ride.drift, -dt));
    TreadBody body;
    TRY(find_touched(context, mover->memory.pusher, &body));
    const double closing = vec_dot(vec_sub(body.rigid.velocity, mover->ride.drift), direction);
    if (body.kind == TREAD_KIND_LOOSE && closing > 0 && mover->mass > 0) {
        const double mass = 1 / (body.rigid.inverse_mass + 1 / mover->mass);
        add_force(forces,
                  (TreadForce){body.id, vec_scale(direction, -mass * closing / dt), vec_all(0)});
    }
    return success();
}

TreadStatus tr_add_mover_forces(const MoverContext *context, const Pusher *pusher,
                                TreadForces *forces) {
    const TreadMoverMemory *memory = &context->mover->memory;
    TRY(memory->pusher != TREAD_NO_BODY ? resist_pusher(context, forces) : success());
    TRY(memory->on_dynamic ? weigh_on_ground(context, pusher->weight, forces) : success());
    return memory->against_dynamic ? push_obstacle(context, pusher, forces) : success();
}
