/* The memory of a query's memo. memo.h says what it is for. */
#ifndef TREAD_COLLIDE_MEMO_TABLE_H
#define TREAD_COLLIDE_MEMO_TABLE_H

#include "base/memory.h"

#include <tread/scene.h>

/* A tick's state, tuning and command must fit in this many bytes. */
#define MEMO_BYTES 2560

/* Returns a number that is the same for as long as the bodies in a box are, or 0 if they can change
 * unnoticed. The body of the car `own` does not count. */
typedef uint64_t SceneStamp(void *context, const TreadBox *box, TreadBodyId own);

/* What a tick depends on besides its inputs. */
typedef struct Surroundings {
    uint64_t stamp; /* 0 if they cannot be relied on. */
    uint32_t holds; /* The scene's hints, by which the tick may have skipped a search. */
} Surroundings;

typedef struct MemoSlot {
    const void *state; /* NULL in an empty slot. */
    double dt;
    TreadBox searched;
    Surroundings surroundings;
    unsigned char bytes[MEMO_BYTES];
} MemoSlot;

typedef struct Memo {
    MemoSlot *slots;
    size_t count;      /* A power of two. */
    SceneStamp *stamp; /* A scene that has a stamp sets this as it gathers. Others get no memo. */
    bool is_watching;  /* A tick is running that may be kept. */
    TreadBox searched; /* All that the scene has been asked for in that tick. */
} Memo;

/* Gives a zeroed memo its first few slots, and returns false if memory runs out. */
bool tr_memo_create(Memo *memo, const TreadAllocator *allocator);
void tr_memo_release(Memo *memo, const TreadAllocator *allocator);

/* Empties the memo and doubles it, unless it has reached its limit or memory runs out. */
void tr_memo_grow(Memo *memo, const TreadAllocator *allocator);

#endif
