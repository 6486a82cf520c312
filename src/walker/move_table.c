#include "walker/move_table.h"

#define MOVE_ADDRESS(name, NAME) &tr_##name##_move,

static const WalkerMove *const MOVES[GAIT_COUNT] = {WALKER_MOVES(MOVE_ADDRESS)};

const char *tread_gait_name(TreadGait gait) {
    for (int i = 0; i < GAIT_COUNT; i++) {
        if (MOVES[i]->gait == gait) {
            return MOVES[i]->gait_name;
        }
    }
    return NULL;
}

TreadStatus tr_walker_propel(WalkerTick *tick) {
    for (int i = 0; i < GAIT_COUNT; i++) {
        if (MOVES[i]->begin_tick != NULL) {
            MOVES[i]->begin_tick(tick);
        }
    }
    bool takes_tick = false;
    for (int i = 0; i < GAIT_COUNT && !takes_tick; i++) {
        if (MOVES[i]->applies(tick)) {
            takes_tick = true;
            tick->walker->gait = MOVES[i]->gait;
            TRY(MOVES[i]->propel(tick, &takes_tick));
        }
    }
    return success();
}

TreadStatus tr_walker_after_move(WalkerTick *tick) {
    for (int i = 0; i < GAIT_COUNT; i++) {
        if (MOVES[i]->after_move != NULL) {
            TRY(MOVES[i]->after_move(tick));
        }
    }
    return success();
}

void tr_walker_cancel_moves(TreadWalker *walker, Interruption cause) {
    for (int i = 0; i < GAIT_COUNT; i++) {
        if (MOVES[i]->cancel != NULL) {
            MOVES[i]->cancel(walker, cause);
            if (walker->gait == MOVES[i]->gait) {
                walker->gait = TREAD_WALKING;
                walker->mover.velocity = vec_all(0);
            }
        }
    }
    walker->mover.ride.carrier = walker->mover.ground.body;
}
