/* What each of the walker's moves provides. walker/move_table.h lists the moves. */
#ifndef TREAD_WALKER_GAITS_MOVE_H
#define TREAD_WALKER_GAITS_MOVE_H

#include "base/layout.h"
#include "walker/tick.h"

/* What cancels a move. A drive that holds a move back cancels it as a push does. */
typedef enum Interruption { BY_PUSH, BY_TELEPORT } Interruption;

/* The drive flags that hold back every optional move, and those that also hold back a move whose
 * own velocity cannot mix with the drive's. */
#define BY_NO_MOVES ((uint32_t)TREAD_DRIVE_NO_MOVES | TREAD_DRIVE_NO_COLLISION)
#define BY_ANY_VELOCITY                                                                            \
    (BY_NO_MOVES | TREAD_DRIVE_HORIZONTAL | TREAD_DRIVE_VERTICAL | TREAD_DRIVE_JUMP)

/* The functions are in the order of a tick, and any of them may be NULL. */
typedef struct WalkerMove {
    TreadGait gait;
    const char *gait_name; /* NULL for a move that only changes how other gaits go. */
    uint32_t held_back_by; /* The drive flags under which `propel` and `before_move` are skipped. */

    /* Reads buttons and runs timers. */
    TreadStatus (*begin_tick)(WalkerTick *tick);

    /* Sets the velocity and the displacement, and `takes_tick` if it did. Otherwise the next move
     * is tried. */
    TreadStatus (*propel)(WalkerTick *tick, bool *takes_tick);

    /* Adjusts the displacement, whichever move gave it. A move that then moves the capsule itself
     * sets `has_moved`. */
    TreadStatus (*before_move)(WalkerTick *tick, bool *has_moved);

    /* Reacts to where the capsule has ended, whichever move propelled the walker. */
    TreadStatus (*after_move)(WalkerTick *tick);

    /* Ends the move if it is under way. A move without this goes on through a push or a teleport.
     */
    void (*cancel)(TreadWalker *walker, Interruption cause);
} WalkerMove;

#endif
