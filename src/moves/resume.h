/* The part of resuming a loaded game that all characters share. */
#ifndef TREAD_MOVES_RESUME_H
#define TREAD_MOVES_RESUME_H

#include "moves/button.h"

#include <tread/private/moves.h>

/* Forgets the jump button, and the press counters of all buttons. A jump that is under way keeps
 * its whole height, although the button that began it is no longer down. */
static inline void resume_jump(TreadJump *jump) {
    await_release(&jump->button);
    jump->button_seen = false;
    jump->buffer_left = 0;
    jump->can_cut = false;
}

#endif
