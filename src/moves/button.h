/* Detects presses of a button. */
#ifndef TREAD_MOVES_BUTTON_H
#define TREAD_MOVES_BUTTON_H

#include "base/layout.h"

#include <tread/controller.h>

extern const Layout tr_button_layout;

/* Returns whether a button has been pressed since the state `last`, and updates `last`. Before the
 * first tick `was_seen` is false, and taps that the button has already counted are ignored. */
static inline bool take_press(TreadButton *last, bool was_seen, TreadButton button) {
    const bool went_down = button.held && !last->held;
    const bool was_tapped = was_seen && button.presses != 0 && button.presses != last->presses;
    *last = button;
    return went_down || was_tapped;
}

#endif
