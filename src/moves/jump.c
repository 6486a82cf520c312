#include "moves/jump.h"
#include "base/vec.h"
#include "moves/button.h"

JumpChance tr_watch_jump(TreadJump *jump, JumpRules rules, TreadButton button, bool has_footing,
                         double dt) {
    const bool pressed = take_press(&jump->button, jump->button_seen, button);
    const bool is_footed = has_footing || jump->coyote_left > 0;
    jump->button_seen = true;
    jump->buffer_left = pressed ? rules.buffer_time : max_d(jump->buffer_left - dt, 0);
    /* The coyote time runs from the end of the last tick that began on the ground. */
    jump->coyote_left = has_footing ? rules.coyote_time : max_d(jump->coyote_left - dt, 0);
    jump->air_jumps = has_footing ? 0 : jump->air_jumps;
    if (!pressed && jump->buffer_left == 0) {
        return NO_JUMP;
    }
    if (is_footed) {
        return FOOTED_JUMP;
    }
    return jump->air_jumps < rules.air_jumps ? AIR_JUMP : NO_JUMP;
}

void tr_spend_jump(TreadJump *jump, JumpChance chance) {
    jump->coyote_left = 0; /* or a second press just after take-off would jump again */
    jump->buffer_left = 0; /* or one press would jump twice under a low ceiling */
    jump->air_jumps += chance == AIR_JUMP;
    jump->can_cut = true;
}

double tr_cut_jump(TreadJump *jump, double cut, double rise) {
    const bool cuts = jump->can_cut && rise > 0 && !jump->button.held;
    jump->can_cut &= rise > 0 && jump->button.held;
    return cuts ? rise * (1 - cut) : rise;
}
