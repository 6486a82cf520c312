#include "walker/gaits/dash.h"
#include "moves/button.h"

static const Member DASH_MEMBERS[] = {
    {A_DIRECTION(TreadDash, direction)},  {A_NUMBER(TreadDash, time_left)},
    {A_NUMBER(TreadDash, cooldown_left)}, {A_STRUCT(TreadDash, button, tr_button_layout)},
    {A_FLAG(TreadDash, is_spent)},
};
const Layout tr_dash_layout = LAYOUT_OF(DASH_MEMBERS);

/* A walker has one dash for each time that it is supported. */
static TreadStatus begin_tick(WalkerTick *tick) {
    TreadDash *dash = &tick->walker->memory.dash;
    const bool is_pressed =
        take_press(&dash->button, tick->before->memory.jump.button_seen, tick->command->dash);
    const bool has_cooled = dash->time_left == 0 && dash->cooldown_left == 0;
    dash->cooldown_left = max_d(dash->cooldown_left - tick->move.context.dt, 0);
    dash->is_spent &= !is_supported(tick);
    tick->begins_dash = is_pressed && has_cooled && !dash->is_spent && was_free(tick) &&
                        tick->tuning->dash_distance > 0;
    return success();
}

static void begin_dash(WalkerTick *tick) {
    TreadDash *dash = &tick->walker->memory.dash;
    const MoveContext *move = &tick->move;
    dash->direction =
        vec_length2(move->stick) > 0 ? vec_normalize(move->stick) : body_forward(tick);
    dash->time_left = tick->tuning->dash_time;
    dash->cooldown_left = tick->tuning->dash_time + tick->tuning->dash_cooldown;
    dash->is_spent = true;
    tick->walker->events |= TREAD_EVENT_DASH;
}

/* The tick in which the dash ends goes on at the stick's speed, so that the tick rate changes no
 * distance. */
static TreadStatus propel(WalkerTick *tick, bool *takes_tick) {
    TreadDash *dash = &tick->walker->memory.dash;
    MoveContext *move = &tick->move;
    if (tick->begins_dash) {
        begin_dash(tick);
    }
    if (dash->time_left <= 0) {
        return success();
    }
    const double dt = move->context.dt;
    const double time = min_d(dash->time_left, dt);
    const Vec3 dashing =
        vec_scale(dash->direction, tick->tuning->dash_distance / tick->tuning->dash_time);
    const Vec3 after = vec_scale(move->stick, top_speed(tick));
    dash->time_left -= time;
    move->velocity = dash->time_left > 0 ? dashing : after;
    move->displacement = vec_add_scaled(vec_scale(dashing, time), after, dt - time);
    tick->intent = tick->facing = dashing;
    *takes_tick = true;
    return success();
}

static void cancel(TreadWalker *walker, Interruption cause) {
    (void)cause;
    walker->memory.dash.time_left = 0;
}

const WalkerMove tr_dash_move = {TREAD_DASHING,    "dashing",
                                 BY_ANY_VELOCITY,  .begin_tick = begin_tick,
                                 .propel = propel, .cancel = cancel};
