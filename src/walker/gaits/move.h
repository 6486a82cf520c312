/* What each of the walker's moves provides. walker/move_table.h lists the moves. */
#ifndef TREAD_WALKER_GAITS_MOVE_H
#define TREAD_WALKER_GAITS_MOVE_H

#include "base/layout.h"
#include "walker/tick.h"

/* What cancels a move between ticks. */
typedef enum Interruption { BY_PUSH, BY_TELEPORT } Interruption;

/* `begin_tick`, `after_move` and `cancel` may be NULL. */
typedef struct WalkerMove {
    TreadGait gait;
    const char *gait_name;

    /* Reads buttons and runs timers. It is called at the start of every tick. */
    void (*begin_tick)(WalkerTick *tick);

    /* Returns whether the move may take this tick. It is cheap, and does not search the scene. */
    bool (*applies)(const WalkerTick *tick);

    /* Sets the velocity and the displacement. A move that finds nothing to act on clears
     * `takes_tick`, and the next move is tried. */
    TreadStatus (*propel)(WalkerTick *tick, bool *takes_tick);

    /* Reacts to where the capsule has ended. It is called in every tick, whichever move propelled
     * the walker. */
    TreadStatus (*after_move)(WalkerTick *tick);

    /* Ends the move if it is under way. A move without this goes on through a push or a teleport.
     */
    void (*cancel)(TreadWalker *walker, Interruption cause);
} WalkerMove;

#endif
