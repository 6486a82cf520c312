#include "walker/gaits/climb.h"
#include "moves/mantle.h"

static TreadStatus begin_tick(WalkerTick *tick) {
    TreadClimb *climb = &tick->walker->memory.climb;
    climb->cooldown_left = max_d(climb->cooldown_left - tick->move.context.dt, 0);
    return success();
}

/* A jump only pushes off here. The walk then makes the jump itself. */
static TreadStatus propel(WalkerTick *tick, bool *takes_tick) {
    TreadWalkerMemory *memory = &tick->walker->memory;
    if (!is_in_volume(tick, TREAD_KIND_LADDER) || is_mantling(&memory->mantle)) {
        return success();
    }
    bool is_climbing = tick->before->gait == TREAD_CLIMBING;
    if (is_climbing && tick->jump != NO_JUMP) {
        tick->move.velocity = tr_leave_ladder(&memory->climb);
        return success();
    }
    TRY(tr_climb(&memory->climb, &memory->mantle, tick->tuning->climb_speed, &tick->move,
                 &is_climbing));
    *takes_tick = is_climbing && !is_mantling(&memory->mantle);
    tick->facing = is_climbing ? memory->climb.toward : tick->facing;
    return success();
}

static bool has_walked_off_edge(const WalkerTick *tick) {
    return tick->walker->gait == TREAD_WALKING && !is_driven_by(tick, BY_ANY_VELOCITY) &&
           tick->before->mover.ground.touching && !tick->walker->mover.ground.touching &&
           tick->move.displacement.y <= 0;
}

static TreadStatus catch_ladder(WalkerTick *tick) {
    bool is_climbing = false;
    TRY(tr_catch_ladder(&tick->walker->memory.climb, &tick->move, tick->before->mover.ground.normal,
                        &is_climbing));
    tick->walker->gait = is_climbing ? TREAD_CLIMBING : TREAD_WALKING;
    return success();
}

static TreadStatus after_move(WalkerTick *tick) {
    TreadWalker *walker = tick->walker;
    if (has_walked_off_edge(tick)) {
        TRY(catch_ladder(tick));
    }
    if (walker->gait == TREAD_CLIMBING) {
        tick->held_body = walker->memory.climb.ladder;
    }
    return success();
}

/* After a push the walker is still within reach of the ladder, and must not take hold again at
 * once. */
static void cancel(TreadWalker *walker, Interruption cause) {
    if (cause == BY_PUSH && walker->gait == TREAD_CLIMBING) {
        tr_leave_ladder(&walker->memory.climb);
    }
}

const WalkerMove tr_climb_move = {TREAD_CLIMBING,   "climbing",
                                  BY_ANY_VELOCITY,  .begin_tick = begin_tick,
                                  .propel = propel, .after_move = after_move,
                                  .cancel = cancel};
