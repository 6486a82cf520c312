#include "xr/turn.h"
#include "xr/origin.h"

/* A repeated snap turn that is due within this time, in s, is due now, so that rounding cannot
 * delay it by a tick. */
#define TIME_ROUNDING 1e-9

static void turn_smoothly(XrTick *tick, double stick) {
    if (tick->rig->memory.controls.can_turn &&
        stick_exceeds(fabs(stick), tick->tuning->dead_zone)) {
        const double angle =
            -stick * tick->tuning->smooth_turn_degrees * TREAD_DEGREES * tick->context.dt;
        tr_xr_turn_by(tick->rig, angle);
        tick->rig->memory.tick_turn += angle;
        tick->view_speed = fabs(stick);
    }
}

static void snap_turn(XrTick *tick, double stick) {
    const TreadXrTuning *tuning = tick->tuning;
    TreadXr *rig = tick->rig;
    TreadXrControls *controls = &rig->memory.controls;
    if (!stick_reaches(fabs(stick), tuning->snap_press) || tuning->snap_degrees == 0) {
        return;
    }
    const bool may_repeat = controls->is_snapping && tuning->snap_repeat_time > 0;
    controls->snap_wait = may_repeat ? controls->snap_wait - tick->context.dt : 0;
    if (controls->can_turn || (may_repeat && controls->snap_wait <= TIME_ROUNDING)) {
        tr_xr_turn_by(rig, (stick > 0 ? -1 : 1) * tuning->snap_degrees * TREAD_DEGREES);
        controls->snap_wait = max_d(controls->snap_wait + tuning->snap_repeat_time, 0);
        controls->can_turn = false;
        controls->is_snapping = true;
        rig->events |= TREAD_EVENT_SNAP_TURN;
        tick->has_jolted = true;
    }
}

void tr_xr_turn(XrTick *tick) {
    TreadXrControls *controls = &tick->rig->memory.controls;
    const double stick = clamp(tick->command->turn, -1, 1);
    /* A stick reads zero without focus, so after a halt, an aim or a hold the stick must be seen
     * centred before it can turn again. */
    if (tick->rig->halts != 0 || tick->rig->is_aiming || is_holding(tick->rig)) {
        controls->can_turn = controls->is_snapping = false;
        return;
    }
    if (!stick_exceeds(fabs(stick), tick->tuning->snap_release)) {
        controls->can_turn = true;
        controls->is_snapping = false;
    }
    if (tick->tuning->smooth_turn_degrees > 0) {
        turn_smoothly(tick, stick);
    } else {
        snap_turn(tick, stick);
    }
}
