/* When to jump: coyote time and the jump buffer. */
#ifndef TREAD_MOVES_JUMP_H
#define TREAD_MOVES_JUMP_H

#include <tread/controller.h>

typedef struct JumpTiming {
    double coyote_time, buffer_time;
} JumpTiming;

/* Call once at the start of each tick. Returns whether to jump in it. */
bool tr_jump_is_due(TreadJumpTimer *timer, JumpTiming timing, TreadButton button, bool grounded,
                    double dt);

#endif
