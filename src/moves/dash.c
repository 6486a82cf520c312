#include "moves/dash.h"

static void begin(TreadDash *dash, const DashRules *rules, const Effort *effort) {
    dash->way = vec_length2(effort->stick) > 0 ? vec_unit(effort->stick) : effort->forward;
    dash->time_left = rules->time;
    dash->cooldown_left = rules->time + rules->cooldown;
    dash->is_spent = true;
}

void tr_dash(TreadDash *dash, const DashRules *rules, Effort *effort) {
    if (dash->time_left == 0) {
        begin(dash, rules, effort);
    }
    const double dt = effort->moving.dt;
    const double time = lesser(dash->time_left, dt);
    const Vec3 dashing = vec_scale(dash->way, rules->distance / rules->time);
    const Vec3 after = vec_scale(effort->stick, rules->exit_speed);
    dash->time_left -= time;
    effort->velocity = dash->time_left > 0 ? dashing : after;
    effort->displacement = vec_add_scaled(vec_scale(dashing, time), after, dt - time);
}
