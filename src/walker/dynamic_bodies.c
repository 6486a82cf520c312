#include "walker/dynamic_bodies.h"
#include "collide/gather.h"
#include "moves/dynamic.h"

/* The shoulder is at this fraction of the height. */
#define SHOULDER_HEIGHT 0.7

/* A body that the walker touches is within this many metres of the capsule. */
#define TOUCH_MARGIN 0.05

static TreadStatus find_touched(const WalkerTick *tick, TreadBodyId id, TreadBody *body) {
    const TreadMoverTuning *capsule = &tick->move.context.capsule;
    const Vec3 centre =
        vec_add_scaled(tick->walker->mover.position, tick->move.axes.y, capsule->height / 2);
    const Vec3 half =
        vec_add_scaled(vec_all(capsule->radius + TOUCH_MARGIN), vec_abs(tick->move.axes.y),
                       capsule->height / 2 - capsule->radius);
    return tr_find_body(tick->move.context.query, id, box_around(centre, half), body);
}

static TreadStatus grab(WalkerTick *tick, TreadForces *forces) {
    TreadWalker *walker = tick->walker;
    const TreadMover *mover = &walker->mover;
    const TreadWalkerTuning *tuning = tick->tuning;
    const MoveContext *move = &tick->move;
    if (is_grab_idle(&walker->memory.grab, tick->command->grab, tick->command->throw_load)) {
        remember_ground(&walker->memory.grab, mover->ground.body);
        return success();
    }
    const Grabber grabber = {
        tuning->grab_reach,
        tuning->grab_strength,
        tuning->throw_speed,
        tuning->radius,
        tick->gravity,
        .shoulder = vec_add_scaled(mover->position, move->axes.y,
                                   SHOULDER_HEIGHT * move->context.capsule.height),
        .velocity = vec_add(mover->velocity, mover->ride.drift),
        .up = move->axes.y,
        .forward = axes_to_parent(&move->axes, move->forward),
        .pitch = move->pitch,
        .filter = mover_filter(mover, mover->filter.kinds & (TREAD_KIND_SOLID | TREAD_KIND_LOOSE)),
        .ground = mover->ground.body,
        .grab = tick->command->grab,
        .throw_load = tick->command->throw_load,
        .buttons_seen = tick->before->memory.jump.button_seen,
        .query = move->context.query,
        .dt = move->context.dt};
    return tr_grab(&walker->memory.grab, &grabber, forces, &walker->events);
}

static Vec3 base_in_world(const WalkerTick *tick) {
    return vec_add_scaled(tick->walker->mover.position, tick->move.axes.y, tick->tuning->radius);
}

static TreadStatus weigh_on_ground(WalkerTick *tick, TreadForces *forces) {
    TreadWalker *walker = tick->walker;
    TreadBody ground;
    TRY(find_touched(tick, walker->mover.ground.body, &ground));
    if (ground.kind == TREAD_KIND_LOOSE) {
        const Vec3 point =
            vec_add_scaled(base_in_world(tick), walker->mover.ground.normal, -tick->tuning->radius);
        press(forces, &ground, point, vec_scale(tick->move.axes.y, -1),
              tick->tuning->mass * tick->gravity + walker->memory.grab.load);
    }
    return success();
}

/* The walker pushes at the height of the body's centre of mass, so that a crate slides and does not
 * tip. It pushes no harder than brings the body to the walker's own speed. */
static TreadStatus push_obstacle(WalkerTick *tick, TreadForces *forces) {
    const TreadMover *mover = &tick->walker->mover;
    const MoveContext *move = &tick->move;
    const Vec3 inward = vec_scale(
        vec_normalize(horizontal(axes_to_local(&move->axes, mover->obstacle.normal))), -1);
    TreadBody body;
    TRY(find_touched(tick, mover->obstacle.body, &body));
    if (body.kind != TREAD_KIND_LOOSE || vec_dot(move->stick, inward) <= 0) {
        return success();
    }
    const Vec3 direction = axes_to_parent(&move->axes, inward);
    const Vec3 touch = vec_add_scaled(mover->position, direction, tick->tuning->radius);
    const Vec3 point = vec_add_scaled(touch, move->axes.y,
                                      vec_dot(vec_sub(body.rigid.centre, touch), move->axes.y));
    const double closing =
        vec_dot(move->velocity, inward) +
        vec_dot(vec_sub(mover->ride.drift, rigid_velocity_at(&body.rigid, point)), direction);
    const double needed = rigid_mass_at(&body.rigid, point, direction) * closing / move->context.dt;
    press(forces, &body, point, direction, min_d(needed, tick->tuning->push_force));
    return success();
}

/* A body that pushes the walker loses the momentum that it would lose to a still body of the
 * walker's mass. */
static TreadStatus resist_pusher(WalkerTick *tick, TreadForces *forces) {
    const TreadMover *mover = &tick->walker->mover;
    const double dt = tick->move.context.dt;
    const Vec3 direction = vec_normalize(vec_add_scaled(mover->ride.shift, mover->ride.drift, -dt));
    TreadBody body;
    TRY(find_touched(tick, mover->memory.pusher, &body));
    const double closing = vec_dot(vec_sub(body.rigid.velocity, mover->ride.drift), direction);
    if (body.kind == TREAD_KIND_LOOSE && closing > 0) {
        const double mass = 1 / (body.rigid.inverse_mass + 1 / tick->tuning->mass);
        add_force(forces,
                  (TreadForce){body.id, vec_scale(direction, -mass * closing / dt), vec_all(0)});
    }
    return success();
}

TreadStatus tr_walker_find_forces(WalkerTick *tick) {
    const TreadMover *mover = &tick->walker->mover;
    TreadForces *forces = &tick->walker->forces;
    forces->dt = tick->move.context.dt;
    forces->count = 0;
    TRY(grab(tick, forces));
    TRY(mover->memory.pusher != TREAD_NO_BODY ? resist_pusher(tick, forces) : success());
    TRY(mover->memory.on_dynamic ? weigh_on_ground(tick, forces) : success());
    return mover->memory.against_dynamic ? push_obstacle(tick, forces) : success();
}
