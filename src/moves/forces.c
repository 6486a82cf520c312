#include "moves/forces.h"
#include "collide/gather.h"
#include "moves/dynamic.h"

/* A body that the mover touches is within this many metres of the capsule. */
#define TOUCH_MARGIN 0.05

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

/* The mover pushes at the height of the body's centre of mass, so that a crate slides and does not
 * tip. It pushes no harder than brings the body to the mover's own speed. */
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
    const double closing =
        vec_dot(pusher->velocity, inward) +
        vec_dot(vec_sub(mover->ride.drift, rigid_velocity_at(&body.rigid, point)), direction);
    const double needed = rigid_mass_at(&body.rigid, point, direction) * closing / context->dt;
    press(forces, &body, point, direction, min_d(needed, pusher->max_force));
    return success();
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
