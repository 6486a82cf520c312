#include "pilot/steering.h"
#include "base/motion.h"
#include "base/status.h"
#include "mover/checks.h"

/* The stick eases off within the first distance of its target, and is released within the second.
 * Both are in m. */
#define EASING_DISTANCE 1.0
#define ARRIVED_DISTANCE 0.02

/* The pilot aims at a point this far ahead on its segment, in m, which sets how sharply it returns
 * to the segment. */
#define LOOK_AHEAD 1.2

/* Coming this much nearer to the segment's end, in m, counts as progress. */
#define MIN_PROGRESS 0.05

/* The look stick's deflection for each radian of error in the view, and the pitch that the view
 * settles to. */
#define LOOK_GAIN 1.5
#define TARGET_PITCH (-8 * TREAD_DEGREES)

/* Returns the horizontal part of a world offset, with X to the right of a yaw and Z behind it. */
static Vec3 to_yaw_frame(const TreadMover *mover, double yaw, Vec3 offset) {
    const Axes axes = axes_of(facing_of(mover->frame, yaw));
    return horizontal(axes_to_local(&axes, offset));
}

TreadStick tread_stick_toward(const TreadMover *mover, double yaw, TreadVec3 target) {
    if (tr_mover_check(mover).code != TREAD_OK || !isfinite(yaw) || !vec_is_valid(target)) {
        return (TreadStick){0, 0};
    }
    const Vec3 offset = to_yaw_frame(mover, yaw, vec_sub(target, mover->position));
    const Vec3 stick = vec_clamp_length(
        vec_scale(offset, vec_length(offset) > ARRIVED_DISTANCE ? 1 / EASING_DISTANCE : 0), 1);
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

void tr_begin_segment(TreadPilot *pilot, Vec3 from, Vec3 to) {
    pilot->memory.has_started = true;
    pilot->memory.from = from;
    pilot->memory.to = to;
    pilot->memory.nearest = DBL_MAX;
    pilot->memory.stalled = 0;
}

/* The direction is horizontal, and has length 1 unless the segment has no horizontal length. */
static Vec3 segment_direction(const TreadPilot *pilot, const TreadMover *mover) {
    const Vec3 up = axes_of(mover->frame).y;
    const Vec3 segment = vec_sub(pilot->memory.to, pilot->memory.from);
    return vec_normalize(vec_add_scaled(segment, up, -vec_dot(segment, up)));
}

double tr_segment_remaining(const TreadPilot *pilot, const TreadMover *mover) {
    return vec_dot(vec_sub(pilot->memory.to, mover->position), segment_direction(pilot, mover));
}

/* An action that the game has removed is simply not pressed. */
static void press_axis(TreadInput *input, const char *negative, const char *positive,
                       double value) {
    tread_input_press(input, negative, clamp(-value, 0, 1));
    tread_input_press(input, positive, clamp(value, 0, 1));
}

static void press_all(TreadInput *input, TreadStick move, TreadStick look, SegmentOptions options) {
    press_axis(input, "left", "right", move.right);
    press_axis(input, "back", "forward", move.forward);
    press_axis(input, "look_left", "look_right", look.right);
    press_axis(input, "look_down", "look_up", look.forward);
    tread_input_press(input, "sprint", options.sprint);
    tread_input_press(input, "crouch", options.crouch);
    tread_input_press(input, "grab", options.carry);
    tread_input_press(input, "jump", 0); /* Release first, so that a jump is always a new press. */
    tread_input_press(input, "jump", options.jump);
}

void tread_pilot_release(TreadInput *input) {
    press_all(input, (TreadStick){0, 0}, (TreadStick){0, 0}, (SegmentOptions){0});
}

void tr_follow_segment(TreadPilot *pilot, const TreadMover *mover, TreadLook look,
                       SegmentOptions options, TreadInput *input, double dt) {
    const Vec3 direction = segment_direction(pilot, mover);
    const double remaining = tr_segment_remaining(pilot, mover);
    const double beyond_end =
        options.stops ? min_d(LOOK_AHEAD - remaining, 0) : LOOK_AHEAD - remaining;
    const TreadStick move = tread_stick_toward(
        mover, look.yaw, vec_add_scaled(pilot->memory.to, direction, beyond_end));

    const Vec3 heading = to_yaw_frame(mover, look.yaw, direction);
    const double gain = pilot->keeps_look ? 0 : LOOK_GAIN;
    press_all(
        input, move,
        (TreadStick){gain * tr_atan2(heading.x, -heading.z), gain * (TARGET_PITCH - look.pitch)},
        options);

    const bool is_nearer = remaining < pilot->memory.nearest - MIN_PROGRESS;
    pilot->memory.nearest = is_nearer ? remaining : pilot->memory.nearest;
    pilot->memory.stalled = is_nearer ? 0 : pilot->memory.stalled + dt;
}
