#include "moves/jump.h"
#include "base/vec.h"

static bool take_press(TreadJumpTimer *timer, TreadButton button) {
    const bool went_down = button.held && !timer->button.held;
    const bool was_tapped =
        timer->button_seen && button.presses != 0 && button.presses != timer->button.presses;
    timer->button = button;
    timer->button_seen = true;
    return went_down || was_tapped;
}

bool tr_jump_is_due(TreadJumpTimer *timer, JumpTiming timing, TreadButton button, bool grounded,
                    double dt) {
    const bool pressed = take_press(timer, button);
    timer->buffer_left = pressed ? timing.buffer_time : greater(timer->buffer_left - dt, 0);
    const bool due = (pressed || timer->buffer_left > 0) && (grounded || timer->coyote_left > 0);
    /* The coyote time runs from the end of the last tick that began on the ground. */
    timer->coyote_left = grounded ? timing.coyote_time : greater(timer->coyote_left - dt, 0);
    if (due) {
        timer->coyote_left = 0; /* or a second press just after take-off would jump again */
        timer->buffer_left = 0; /* or one press would jump twice under a low ceiling */
    }
    return due;
}
