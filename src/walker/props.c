/* What the walker does to loose bodies. To its own move they are as solid as the level. */
#include "collide/query.h"
#include "moves/grab.h"
#include "moves/loose.h"
#include "walker/tick.h"

/* The shoulder is at this share of the height. */
#define SHOULDER 0.7

/* A body that it touches is within this many metres of the capsule. */
#define TOUCH_MARGIN 0.05

static TreadStatus find_touched(const Tick *tick, TreadBodyId id, TreadBody *body) {
    const TreadMoverTuning *capsule = &tick->move.context.capsule;
    const Vec3 centre =
        vec_add_scaled(tick->walker->mover.position, tick->move.axes.y, capsule->height / 2);
    const Vec3 half =
        vec_add_scaled(vec_all(capsule->radius + TOUCH_MARGIN), vec_abs(tick->move.axes.y),
                       capsule->height / 2 - capsule->radius);
    return tr_find_body(tick->move.context.query, id, box_around(centre, half), body);
}

static TreadStatus grab(Tick *tick, TreadForces *forces) {
    TreadWalker *walker = tick->walker;
    const TreadMover *mover = &walker->mover;
    const TreadWalkerTuning *tuning = tick->tuning;
    const MoveContext *move = &tick->move;
    const Grabber grabber = {
        tuning->grab_reach,
        tuning->grab_strength,
        tuning->throw_speed,
        tuning->radius,
        tick->gravity,
        .shoulder =
            vec_add_scaled(mover->position, move->axes.y, SHOULDER * move->context.capsule.height),
        .velocity = vec_add(mover->velocity, mover->ride.drift),
        .up = move->axes.y,
        .forward = axes_to_parent(&move->axes, move->forward),
        .pitch = move->pitch,
        .filter = {mover->filter.mask, mover->filter.ignore,
                   mover->filter.kinds & (TREAD_KIND_SOLID | TREAD_KIND_LOOSE)},
        .ground = mover->ground.body,
        .grab = tick->command->grab,
        .throw_load = tick->command->throw_load,
        .buttons_seen = tick->before->memory.jump.button_seen,
        .query = move->context.query,
        .dt = move->context.dt};
    return tr_grab(&walker->memory.grab, &grabber, forces, &walker->events);
}

static Vec3 base_centre(const Tick *tick) {
    return vec_add_scaled(tick->walker->mover.position, tick->move.axes.y, tick->tuning->radius);
}

static TreadStatus weigh_on_ground(Tick *tick, TreadForces *forces) {
    TreadWalker *walker = tick->walker;
    TreadBody ground;
    TRY(find_touched(tick, walker->mover.ground.body, &ground));
    if (ground.kind == TREAD_KIND_LOOSE) {
        const Vec3 point =
            vec_add_scaled(base_centre(tick), walker->mover.ground.normal, -tick->tuning->radius);
        press(forces, &ground, point, vec_scale(tick->move.axes.y, -1),
              tick->tuning->mass * tick->gravity + walker->memory.grab.load);
    }
    return success();
}

/* It pushes at the height of the body's centre, so that a crate slides and does not tip, and no
 * harder than brings the body to its own speed. */
static TreadStatus push_obstacle(Tick *tick, TreadForces *forces) {
    const TreadMover *mover = &tick->walker->mover;
    const MoveContext *move = &tick->move;
    const Vec3 level = vec_scale(
        vec_normalize(horizontal(axes_to_local(&move->axes, mover->obstacle.normal))), -1);
    TreadBody body;
    TRY(find_touched(tick, mover->obstacle.body, &body));
    if (body.kind != TREAD_KIND_LOOSE || vec_dot(move->stick, level) <= 0) {
        return success();
    }
    const Vec3 way = axes_to_parent(&move->axes, level);
    const Vec3 touch = vec_add_scaled(mover->position, way, tick->tuning->radius);
    const Vec3 point = vec_add_scaled(touch, move->axes.y,
                                      vec_dot(vec_sub(body.rigid.centre, touch), move->axes.y));
    const double closing =
        vec_dot(move->velocity, level) +
        vec_dot(vec_sub(mover->ride.drift, rigid_velocity_at(&body.rigid, point)), way);
    const double needed = rigid_mass_at(&body.rigid, point, way) * closing / move->context.dt;
    press(forces, &body, point, way, min_d(needed, tick->tuning->push_force));
    return success();
}

/* A body that shoves the walker loses what it would lose to a still body of the walker's mass. */
static TreadStatus brace(Tick *tick, TreadForces *forces) {
    const TreadMover *mover = &tick->walker->mover;
    const double dt = tick->move.context.dt;
    const Vec3 way = vec_normalize(vec_add_scaled(mover->ride.shift, mover->ride.drift, -dt));
    TreadBody body;
    TRY(find_touched(tick, mover->memory.pusher, &body));
    const double closing = vec_dot(vec_sub(body.rigid.velocity, mover->ride.drift), way);
    if (body.kind == TREAD_KIND_LOOSE && closing > 0) {
        const double mass = 1 / (body.rigid.inverse_mass + 1 / tick->tuning->mass);
        add_force(forces, (TreadForce){body.id, vec_scale(way, -mass * closing / dt), vec_all(0)});
    }
    return success();
}

TreadStatus tr_walker_act_on_props(Tick *tick) {
    const TreadMover *mover = &tick->walker->mover;
    TreadForces forces = {.dt = tick->move.context.dt};
    TRY(grab(tick, &forces));
    TRY(mover->memory.pusher != TREAD_NO_BODY ? brace(tick, &forces) : success());
    TRY(mover->memory.on_loose ? weigh_on_ground(tick, &forces) : success());
    TRY(mover->memory.against_loose ? push_obstacle(tick, &forces) : success());
    tick->walker->forces = forces;
    return success();
}
