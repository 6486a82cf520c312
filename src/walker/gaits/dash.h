/* The dash covers a set distance in a set time, horizontally, with no steering and no fall. */
#ifndef TREAD_WALKER_GAITS_DASH_H
#define TREAD_WALKER_GAITS_DASH_H

#include "walker/gaits/move.h"

extern const WalkerMove tr_dash_move;
extern const Layout tr_dash_layout;

/* The button is followed while the dash is off too, or an old press would count later. */
static inline bool dash_is_on(const WalkerTick *tick) {
    const TreadDash *dash = &tick->walker->memory.dash;
    return tick->tuning->dash_distance > 0 || dash->cooldown_left > 0 || dash->time_left > 0 ||
           !stays_up(dash->button, tick->command->dash);
}

#define DASH_FIELDS(ROW)                                                                           \
    ROW(dash_distance, "m", 0, 100, "Length of a dash; 0 for none"),                               \
        ROW(dash_time, "s", 0.01, 10, "How long a dash takes"),                                    \
        ROW(dash_cooldown, "s", 0, 1000, "Wait between dashes"),
#define DASH_DEFAULTS .dash_time = 0.2, .dash_cooldown = 0.4,
#define DASH_MEMORY [1] = {A_STRUCT(TreadWalkerMemory, dash, tr_dash_layout)},

#endif
