/* A query's memo of the ticks that changed nothing, as when a walker stands idle or presses into a
 * corner, or a car is parked. The same inputs in the same scene would change nothing again, so that
 * tick is skipped. Inputs are compared byte for byte, so the memo never changes a result. */
#ifndef TREAD_COLLIDE_MEMO_H
#define TREAD_COLLIDE_MEMO_H

#include "collide/query.h"

#define MEMO_PARTS 3

typedef struct TickInputs {
    const void *parts[MEMO_PARTS]; /* The state, whose address chooses the slot, and the rest. */
    size_t sizes[MEMO_PARTS];
    double dt;
    TreadBodyId character,
        car; /* The id that the state is published under, which its tick ignores. */
} TickInputs;

/* Returns whether a tick is known to change nothing. A missing input or query is not. */
bool tr_memo_recalls(TreadQuery *query, const TickInputs *inputs);

static inline void memo_begin_tick(Memo *memo) { memo->searched = box_empty(); }

/* Keeps the tick that has just run, if it has left its state as it was `before`. */
void tr_memo_keep(TreadQuery *query, const TickInputs *inputs, const void *before);

#endif
