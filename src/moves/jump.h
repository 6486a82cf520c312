/* Jump timing: coyote time, the jump buffer, air jumps (double jumps) and the jump cut. */
#ifndef TREAD_MOVES_JUMP_H
#define TREAD_MOVES_JUMP_H

#include "moves/button.h"

#include <tread/custom.h>

/* Rising slower than this, in m/s, is only rounding, and does not leave the ground. */
#define MIN_RISE_SPEED 1e-6

typedef enum JumpKind { NO_JUMP, GROUND_JUMP, AIR_JUMP } JumpKind;

/* Call once at the start of each tick. Returns the kind of jump that is due in this tick. */
JumpKind tr_update_jump(TreadJump *jump, TreadJumpRules rules, TreadButton button,
                        bool is_supported, double dt);

/* Returns whether tr_update_jump would find a new press of the button. */
static inline bool is_new_press(const TreadJump *jump, TreadButton button) {
    TreadButton last = jump->button;
    return take_press(&last, jump->button_seen, button);
}

/* Call if the jump that was due is made. Otherwise the press waits in the buffer. */
void tr_spend_jump(TreadJump *jump, JumpKind kind);

/* Returns the upward speed `rise`, less the fraction `cut` if the button has just been released
 * during a jump. */
double tr_cut_jump(TreadJump *jump, double cut, double rise);

#endif
