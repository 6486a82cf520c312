/* Noticing presses. */
#ifndef TREAD_MOVES_BUTTON_H
#define TREAD_MOVES_BUTTON_H

#include <tread/controller.h>

/* Whether a button has gone down since it was `last`, which this updates. Unless `was_seen`, that
 * is only a placeholder, and taps that the button has counted are old ones. */
static inline bool take_press(TreadButton *last, bool was_seen, TreadButton button) {
    const bool went_down = button.held && !last->held;
    const bool was_tapped = was_seen && button.presses != 0 && button.presses != last->presses;
    *last = button;
    return went_down || was_tapped;
}

#endif
