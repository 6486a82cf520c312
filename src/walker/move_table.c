#include "walker/move_table.h"

#define MOVE_ADDRESS(name, NAME) &tr_##name##_move,

static const WalkerMove *const MOVES[] = {WALKER_MOVES(MOVE_ADDRESS)};

#define MOVE_COUNT (sizeof MOVES / sizeof(const WalkerMove *))

const char *tread_gait_name(TreadGait gait) {
    for (size_t i = 0; i < MOVE_COUNT; i++) {
        if (MOVES[i]->gait == gait && MOVES[i]->gait_name != NULL) {
            return MOVES[i]->gait_name;
        }
    }
    return NULL;
}

/* The moves that are on in a tick, in order of priority. */
typedef struct MoveList {
    const WalkerMove *moves[MOVE_COUNT];
    size_t count;
} MoveList;

static void add_if_on(MoveList *list, const WalkerMove *move, bool is_on) {
    if (is_on) {
        list->moves[list->count++] = move;
    }
}

static TreadStatus propel(WalkerTick *tick, const MoveList *list) {
    bool takes_tick = false;
    for (size_t i = 0; i < list->count && !takes_tick; i++) {
        const WalkerMove *move = list->moves[i];
        if (move->propel != NULL && !is_driven_by(tick, move->held_back_by)) {
            tick->walker->gait = move->gait;
            TRY(move->propel(tick, &takes_tick));
        }
    }
    return success();
}

static TreadStatus move_capsule(WalkerTick *tick, const MoveList *list) {
    bool has_moved = false;
    for (size_t i = 0; i < list->count && !has_moved; i++) {
        const WalkerMove *move = list->moves[i];
        if (move->before_move != NULL && !is_driven_by(tick, move->held_back_by)) {
            TRY(move->before_move(tick, &has_moved));
        }
    }
    return has_moved ? success() : collide_and_slide(tick, NULL);
}

#define ADD_IF_ON(name, NAME) add_if_on(&list, &tr_##name##_move, name##_is_on(tick));

TreadStatus tr_walker_run_moves(WalkerTick *tick) {
    MoveList list;
    list.count = 0;
    WALKER_MOVES(ADD_IF_ON)
    for (size_t i = 0; i < list.count; i++) {
        if (list.moves[i]->begin_tick != NULL) {
            TRY(list.moves[i]->begin_tick(tick));
        }
    }
    TRY(propel(tick, &list));
    TRY(move_capsule(tick, &list));
    for (size_t i = 0; i < list.count; i++) {
        if (list.moves[i]->after_move != NULL) {
            TRY(list.moves[i]->after_move(tick));
        }
    }
    return success();
}

void tr_walker_cancel_moves(TreadWalker *walker, Interruption cause, uint32_t flags) {
    for (size_t i = 0; i < MOVE_COUNT; i++) {
        const WalkerMove *move = MOVES[i];
        if (move->cancel != NULL && (move->held_back_by & flags) != 0) {
            move->cancel(walker, cause);
            if (move->gait_name != NULL && walker->gait == move->gait) {
                walker->gait = TREAD_WALKING;
                walker->mover.velocity = vec_all(0);
            }
        }
    }
    walker->mover.ride.carrier = walker->mover.ground.body;
}
