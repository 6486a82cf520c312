#include "moves/jump.h"
#include "base/vec.h"

JumpKind tr_update_jump(TreadJump *jump, TreadJumpRules rules, TreadButton button,
                        bool is_supported, double dt) {
    const bool pressed = take_press(&jump->button, jump->button_seen, button);
    const bool can_push_off = is_supported || jump->coyote_left > 0;
    jump->button_seen = true;
    jump->buffer_left = pressed ? rules.buffer_time : max_d(jump->buffer_left - dt, 0);
    /* The coyote time runs from the end of the last tick that began on the ground. */
    jump->coyote_left = is_supported ? rules.coyote_time : max_d(jump->coyote_left - dt, 0);
    jump->air_jumps = is_supported ? 0 : jump->air_jumps;
    if (!pressed && jump->buffer_left == 0) {
        return NO_JUMP;
    }
    if (can_push_off) {
        return GROUND_JUMP;
    }
    return jump->air_jumps < rules.air_jumps ? AIR_JUMP : NO_JUMP;
}

void tr_spend_jump(TreadJump *jump, JumpKind kind) {
    jump->coyote_left = 0; /* Otherwise a second press just after take-off would jump again. */
    jump->buffer_left = 0; /* Otherwise one press would jump twice under a low ceiling. */
    jump->air_jumps += kind == AIR_JUMP;
    jump->can_cut = true;
}

double tr_cut_jump(TreadJump *jump, double cut, double rise) {
    const bool cuts = jump->can_cut && rise > 0 && !jump->button.held;
    jump->can_cut &= rise > 0 && jump->button.held;
    return cuts ? rise * (1 - cut) : rise;
}
