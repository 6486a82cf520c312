#include "moves/dash.h"

bool tr_watch_dash(TreadDash *dash, const DashRules *rules, const Effort *effort, bool is_pressed,
                   bool has_footing) {
    const bool is_ready = dash->time_left == 0 && dash->cooldown_left == 0;
    dash->cooldown_left = greater(dash->cooldown_left - effort->moving.dt, 0);
    dash->is_spent &= !has_footing;
    if (!is_pressed || !is_ready || dash->is_spent || rules->distance == 0) {
        return false;
    }
    dash->way = vec_length2(effort->stick) > 0 ? vec_unit(effort->stick) : effort->forward;
    dash->time_left = rules->time;
    dash->cooldown_left = rules->time + rules->cooldown;
    dash->is_spent = true;
    return true;
}

void tr_dash(TreadDash *dash, const DashRules *rules, Effort *effort) {
    const double dt = effort->moving.dt;
    const double time = lesser(dash->time_left, dt);
    const Vec3 dashing = vec_scale(dash->way, rules->distance / rules->time);
    const Vec3 after = vec_scale(effort->stick, rules->exit_speed);
    dash->time_left -= time;
    effort->velocity = dash->time_left > 0 ? dashing : after;
    effort->displacement = vec_add_scaled(vec_scale(dashing, time), after, dt - time);
}
