/* A query's memo of the ticks that changed nothing, as when a walker stands idle or presses into a
 * corner, or a car is parked. The same inputs in the same scene would change nothing again, so that
 * tick is skipped. Inputs are compared byte for byte, so the memo never changes a result. Stray
 * padding can only make it miss. gcc 12's __builtin_clear_padding is no cure, since it erases
 * members of a walker. */
#ifndef TREAD_COLLIDE_MEMO_H
#define TREAD_COLLIDE_MEMO_H

#include "collide/query.h"

#define MEMO_PARTS 3

typedef struct TickInputs {
    /* The state that the tick changes, whose address chooses the slot, the tuning and the command.
     */
    const void *parts[MEMO_PARTS];
    size_t sizes[MEMO_PARTS];
    double dt;
    /* The id that the state is published under, which its tick ignores. */
    TreadBodyId character, car;
} TickInputs;

/* Initialises a TickInputs as far as its ids. */
#define TICK_INPUTS(state, tuning, command, dt)                                                    \
    {state, tuning, command}, {sizeof *(state), sizeof *(tuning), sizeof *(command)}, dt

/* Returns whether a tick is known to change nothing. One with a missing argument is not. If it is
 * not, run the tick and then call tr_memo_keep. */
bool tr_memo_recalls(TreadQuery *query, const TickInputs *inputs);

/* Keeps the tick that has just run, if it has left the state as it was `before`. */
void tr_memo_keep(TreadQuery *query, const TickInputs *inputs, const void *before);

#endif
