#include "moves/dash.h"

static void begin(TreadDash *dash, const DashRules *rules, const MoveContext *move) {
    dash->way = vec_length2(move->stick) > 0 ? vec_normalize(move->stick) : move->forward;
    dash->time_left = rules->time;
    dash->cooldown_left = rules->time + rules->cooldown;
    dash->is_spent = true;
}

void tr_dash(TreadDash *dash, const DashRules *rules, MoveContext *move) {
    if (dash->time_left == 0) {
        begin(dash, rules, move);
    }
    const double dt = move->context.dt;
    const double time = min_d(dash->time_left, dt);
    const Vec3 dashing = vec_scale(dash->way, rules->distance / rules->time);
    const Vec3 after = vec_scale(move->stick, rules->exit_speed);
    dash->time_left -= time;
    move->velocity = dash->time_left > 0 ? dashing : after;
    move->displacement = vec_add_scaled(vec_scale(dashing, time), after, dt - time);
}
