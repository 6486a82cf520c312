/* A dash: a set distance in a set time, level, with no steering and no fall. */
#ifndef TREAD_MOVES_DASH_H
#define TREAD_MOVES_DASH_H

#include "moves/context.h"

typedef struct DashRules {
    double distance, time, cooldown;
    double exit_speed; /* m/s after it, with the stick fully over */
} DashRules;

/* Call once at the start of each tick. Returns whether a dash may begin in it. */
static inline bool is_dash_ready(TreadDash *dash, bool has_footing, double dt) {
    const bool has_rested = dash->time_left == 0 && dash->cooldown_left == 0;
    dash->cooldown_left = max_d(dash->cooldown_left - dt, 0);
    dash->is_spent &= !has_footing;
    return has_rested && !dash->is_spent;
}

/* Goes on with a dash that has time left, or else begins one. */
void tr_dash(TreadDash *dash, const DashRules *rules, MoveContext *move);

#endif
