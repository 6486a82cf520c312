/* When to jump: coyote time, the jump buffer and jumps in the air. And when to cut one short. */
#ifndef TREAD_MOVES_JUMP_H
#define TREAD_MOVES_JUMP_H

#include <tread/private.h>

/* Rising slower than this, in m/s, is rounding and leaves no ground. */
#define LEAST_LIFT 1e-6

typedef struct JumpRules {
    double coyote_time, buffer_time;
    double air_jumps;
} JumpRules;

typedef enum JumpChance { NO_JUMP, FOOTED_JUMP, AIR_JUMP } JumpChance;

/* Call once at the start of each tick. Returns the jump that is due in it. */
JumpChance tr_watch_jump(TreadJump *jump, JumpRules rules, TreadButton button, bool has_footing,
                         double dt);

/* Call if that jump is made. Otherwise its press waits in the buffer. */
void tr_spend_jump(TreadJump *jump, JumpChance chance);

/* The upward speed that is left, once letting go of the button has taken `cut` of it away. */
double tr_cut_jump(TreadJump *jump, double cut, double rise);

#endif
