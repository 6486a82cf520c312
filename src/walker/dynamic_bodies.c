#include "walker/dynamic_bodies.h"
#include "moves/forces.h"

/* The shoulder is at this fraction of the height. */
#define SHOULDER_HEIGHT 0.7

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

TreadStatus tr_walker_find_forces(WalkerTick *tick) {
    const TreadMover *mover = &tick->walker->mover;
    TreadForces *forces = &tick->walker->forces;
    forces->dt = tick->move.context.dt;
    forces->count = 0;
    TRY(grab(tick, forces));
    if (!bears_on_dynamic(mover)) {
        return success();
    }
    const double weight = tick->tuning->mass * tick->gravity + tick->walker->memory.grab.load;
    const Vec3 intent = vec_is_zero(tick->intent) && tick->walker->gait != TREAD_DRIVEN
                            ? tick->move.stick
                            : tick->intent;
    return tr_add_mover_forces(
        &tick->move.context,
        &(Pusher){intent, tick->move.velocity, weight, tick->tuning->push_force}, forces);
}
