#include "walker/gaits/fly.h"
#include "moves/accelerate.h"
#include "walker/gaits/drive.h"

static TreadStatus propel(WalkerTick *tick, bool *takes_tick) {
    const TreadWalkerTuning *tuning = tick->tuning;
    const TreadWalkerCommand *command = tick->command;
    TreadMover *mover = &tick->walker->mover;
    MoveContext *move = &tick->move;
    if (!mover->ground.touching) {
        /* The velocity inherited from a platform becomes the flier's own, so that it can stop. */
        move->velocity = vec_add(move->velocity, axes_to_local(&move->axes, mover->ride.drift));
        mover->ride.drift = vec_all(0);
        mover->memory.slide = (TreadSlide){0};
    }
    const bool rises = command->jump.held && !is_driven_by(tick, TREAD_DRIVE_NO_JUMP);
    const double speed = command->sprint.held ? tuning->sprint_speed : tuning->walk_speed;
    const Vec3 target =
        vec_scale(stick_along_look(move, (double)rises - command->crouch.held), speed);
    move->displacement =
        accelerate(&move->velocity, target, tuning->acceleration, move->context.dt);
    if (move->displacement.y >= 0 && !vec_is_zero(move->displacement)) {
        mover->ground = (TreadContact){0}; /* A flier does not follow the ground down. */
    }
    tick->intent = horizontal(target);
    *takes_tick = true;
    return success();
}

static TreadStatus before_move(WalkerTick *tick, bool *has_moved) {
    *has_moved = tick->tuning->fly == FLY_THROUGH;
    return *has_moved ? tr_walker_pass_through(tick) : success();
}

const WalkerMove tr_fly_move = {TREAD_FLYING, "flying", BY_NO_MOVES, .propel = propel,
                                .before_move = before_move};
