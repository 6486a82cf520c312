/* Jump timing: coyote time, the jump buffer, air jumps (double jumps) and the jump cut. */
#ifndef TREAD_MOVES_JUMP_H
#define TREAD_MOVES_JUMP_H

#include <tread/private.h>

/* Rising slower than this, in m/s, is only rounding, and does not leave the ground. */
#define MIN_RISE_SPEED 1e-6

typedef struct JumpRules {
    double coyote_time, buffer_time; /* In s. */
    double air_jumps;                /* How many jumps are allowed in the air. */
} JumpRules;

typedef enum JumpKind { NO_JUMP, GROUND_JUMP, AIR_JUMP } JumpKind;

/* Call once at the start of each tick. Returns the kind of jump that is due in this tick. */
JumpKind tr_update_jump(TreadJump *jump, JumpRules rules, TreadButton button, bool is_supported,
                        double dt);

/* Call if the jump that was due is made. Otherwise the press waits in the buffer. */
void tr_spend_jump(TreadJump *jump, JumpKind kind);

/* Returns the upward speed `rise`, less the fraction `cut` if the button has just been released
 * during a jump. */
double tr_cut_jump(TreadJump *jump, double cut, double rise);

#endif
