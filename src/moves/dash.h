/* A dash: a set distance in a set time, level, with no steering and no fall. */
#ifndef TREAD_MOVES_DASH_H
#define TREAD_MOVES_DASH_H

#include "moves/effort.h"

typedef struct DashRules {
    double distance, time, cooldown;
    double exit_speed; /* m/s after it, with the stick fully over */
} DashRules;

/* Call once at the start of each tick. Returns whether a dash begins in it. */
bool tr_watch_dash(TreadDash *dash, const DashRules *rules, const Effort *effort, bool is_pressed,
                   bool has_footing);

/* While it has time left. */
void tr_dash(TreadDash *dash, const DashRules *rules, Effort *effort);

#endif
