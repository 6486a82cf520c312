#include "pilot/steering.h"
#include "base/motion.h"
#include "base/status.h"
#include "mover/checks.h"

/* In metres: the stick eases off from the first of these, and is let go within the second. */
#define EASING_DISTANCE 1.0
#define ARRIVED_DISTANCE 0.02

/* The pilot aims at its line this far ahead, in metres, which sets how sharply it returns to it. */
#define LOOK_AHEAD 1.2

/* Coming this much nearer, in metres, counts as progress. */
#define LEAST_PROGRESS 0.05

/* Look stick for each radian that the view is off, and the pitch that it settles to. */
#define LOOK_GAIN 1.5
#define RESTING_PITCH (-8 * TREAD_DEGREES)

/* The level part of a way, as right and back from a yaw. */
static Vec3 seen_from(const TreadMover *mover, double yaw, Vec3 way) {
    const Axes axes = axes_of(facing_of(mover->frame, yaw));
    return horizontal(axes_to_local(&axes, way));
}

TreadStick tread_stick_toward(const TreadMover *mover, double yaw, TreadVec3 target) {
    if (tr_mover_check(mover).code != TREAD_OK || !isfinite(yaw) || !vec_is_valid(target)) {
        return (TreadStick){0, 0};
    }
    const Vec3 way = seen_from(mover, yaw, vec_sub(target, mover->position));
    const Vec3 stick = vec_clamp_length(
        vec_scale(way, vec_length(way) > ARRIVED_DISTANCE ? 1 / EASING_DISTANCE : 0), 1);
    return (TreadStick){stick.x, -stick.z};
}

TreadStatus tr_check_pilot(const TreadPilot *pilot, const TreadMover *mover, TreadLook look,
                           const TreadInput *input, double dt) {
    REQUIRE(pilot);
    REQUIRE(input);
    if (!isfinite(look.yaw) || !isfinite(look.pitch)) {
        return bad_value("a pilot needs a finite look");
    }
    TRY(accept_dt(&dt));
    return tr_mover_check(mover);
}

void tr_begin_line(TreadPilot *pilot, Vec3 from, Vec3 to) {
    pilot->memory.has_started = true;
    pilot->memory.from = from;
    pilot->memory.to = to;
    pilot->memory.nearest = DBL_MAX;
    pilot->memory.stalled = 0;
}

/* Level, and of length 1 unless the line has none. */
static Vec3 line_direction(const TreadPilot *pilot, const TreadMover *mover) {
    const Vec3 up = axes_of(mover->frame).y;
    const Vec3 line = vec_sub(pilot->memory.to, pilot->memory.from);
    return vec_normalize(vec_add_scaled(line, up, -vec_dot(line, up)));
}

double tr_line_left(const TreadPilot *pilot, const TreadMover *mover) {
    return vec_dot(vec_sub(pilot->memory.to, mover->position), line_direction(pilot, mover));
}

/* An action that the game has removed is simply not pressed. */
static void press_axis(TreadInput *input, const char *negative, const char *positive,
                       double value) {
    tread_input_press(input, negative, clamp(-value, 0, 1));
    tread_input_press(input, positive, clamp(value, 0, 1));
}

static void press_all(TreadInput *input, TreadStick move, TreadStick look, Manner manner) {
    press_axis(input, "left", "right", move.right);
    press_axis(input, "back", "forward", move.forward);
    press_axis(input, "look_left", "look_right", look.right);
    press_axis(input, "look_down", "look_up", look.forward);
    tread_input_press(input, "sprint", manner.sprint);
    tread_input_press(input, "crouch", manner.crouch);
    tread_input_press(input, "grab", manner.carry);
    tread_input_press(input, "jump", 0); /* so that a jump is always a new press */
    tread_input_press(input, "jump", manner.jump);
}

void tread_pilot_release(TreadInput *input) {
    press_all(input, (TreadStick){0, 0}, (TreadStick){0, 0}, (Manner){0});
}

void tr_hold_line(TreadPilot *pilot, const TreadMover *mover, TreadLook look, Manner manner,
                  TreadInput *input, double dt) {
    const Vec3 direction = line_direction(pilot, mover);
    const double left = tr_line_left(pilot, mover);
    const double beyond_end = manner.stops ? min_d(LOOK_AHEAD - left, 0) : LOOK_AHEAD - left;
    const TreadStick move = tread_stick_toward(
        mover, look.yaw, vec_add_scaled(pilot->memory.to, direction, beyond_end));

    const Vec3 heading = seen_from(mover, look.yaw, direction);
    const double gain = pilot->keeps_look ? 0 : LOOK_GAIN;
    press_all(
        input, move,
        (TreadStick){gain * tr_atan2(heading.x, -heading.z), gain * (RESTING_PITCH - look.pitch)},
        manner);

    const bool is_nearer = left < pilot->memory.nearest - LEAST_PROGRESS;
    pilot->memory.nearest = is_nearer ? left : pilot->memory.nearest;
    pilot->memory.stalled = is_nearer ? 0 : pilot->memory.stalled + dt;
}
