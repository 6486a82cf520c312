/* A query's memo of the ticks that changed nothing, as when a walker stands idle or presses into a
 * corner, or a car is parked. The same inputs in the same scene would change nothing again, so that
 * tick is skipped. Inputs are compared byte for byte, so the memo never changes a result. */
#ifndef TREAD_COLLIDE_MEMO_H
#define TREAD_COLLIDE_MEMO_H

#include "base/memory.h"
#include "base/vec.h"

#include <tread/query.h>

/* A tick's state, tuning and command must fit in this many bytes. */
#define MEMO_BYTES 2560

#define MEMO_PARTS 3

typedef struct TickInputs {
    const void *parts[MEMO_PARTS]; /* The state, whose address chooses the slot, and the rest. */
    size_t sizes[MEMO_PARTS];
    double dt;
    TreadBodyId character,
        car; /* The id that the state is published under, which its tick ignores. */
} TickInputs;

/* Returns a number that is the same for as long as the bodies in a box are, or 0 if they can change
 * unnoticed. The body of the car `own` does not count. */
typedef uint64_t SceneStamp(void *context, const TreadBox *box, TreadBodyId own);

typedef struct MemoSlot MemoSlot;

typedef struct Memo {
    MemoSlot *slots;
    size_t count;      /* A power of two. */
    SceneStamp *stamp; /* A scene that has a stamp sets this as it gathers. Others get no memo. */
    TreadBox searched; /* All that the scene has been asked for since the tick began. */
} Memo;

/* Gives a zeroed memo its first few slots, and returns false if memory runs out. */
bool tr_memo_create(Memo *memo, const TreadAllocator *allocator);
void tr_memo_release(Memo *memo, const TreadAllocator *allocator);

/* Returns whether a tick is known to change nothing. A missing input or query is not. */
bool tr_memo_recalls(TreadQuery *query, const TickInputs *inputs);

static inline void memo_begin_tick(Memo *memo) { memo->searched = box_empty(); }

/* Keeps the tick that has just run, if it has left its state as it was `before`. */
void tr_memo_keep(TreadQuery *query, const TickInputs *inputs, const void *before);

#endif
