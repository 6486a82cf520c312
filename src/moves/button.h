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

/* Returns whether a button has been up all the time since the state `last`. */
static inline bool stays_up(TreadButton last, TreadButton button) {
    return !last.held && !button.held && last.presses == button.presses;
}

/* Makes a button that is down in the next tick no press. With `was_seen` false too, take_press then
 * finds no press in that tick, whatever the command holds. */
static inline void await_release(TreadButton *last) { last->held = true; }

#endif
