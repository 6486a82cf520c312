#include "pilot/steering.h"
#include "base/motion.h"
#include "base/status.h"
#include "mover/checks.h"
#include "pilot/bounds.h"

/* The stick is released within this distance of its target, in m. */
#define ARRIVED_DISTANCE 0.02

/* The pilot aims at a point this far ahead on its segment, in m, which sets how sharply it returns
 * to the segment. */
#define LOOK_AHEAD 1.2

/* Coming this much nearer to the segment's end, in m, counts as progress. */
#define MIN_PROGRESS 0.05

/* A character that is knocked back has to regain at most this distance, in m, to make progress. */
#define MAX_SETBACK 1.0

/* The rate at which a command's yaw turns, in rad/s. */
#define TURN_RATE 10.0

/* The look stick's deflection for each radian of error in the view, and the pitch that the view
 * settles to. */
#define LOOK_GAIN 1.5
#define TARGET_PITCH (-8 * TREAD_DEGREES)

/* Returns the horizontal part of a world offset, with X to the right of a yaw and Z behind it. */
static Vec3 to_yaw_frame(const TreadMover *mover, double yaw, Vec3 offset) {
    const Axes axes = axes_of(facing_of(mover->frame, yaw));
    return horizontal(axes_to_local(&axes, offset));
}

static TreadStick stick_of(const TreadMover *mover, double yaw, Vec3 move) {
    const Vec3 stick = to_yaw_frame(mover, yaw, move);
    return (TreadStick){clamp(stick.x, -1, 1), clamp(-stick.z, -1, 1)};
}

static Vec3 move_toward(const TreadMover *mover, Vec3 target) {
    const Vec3 offset = horizontal_part(mover, vec_sub(target, mover->position));
    return vec_clamp_length(
        vec_scale(offset, vec_length(offset) > ARRIVED_DISTANCE ? 1 / EASING_DISTANCE : 0), 1);
}

TreadStick tread_stick_toward(const TreadMover *mover, double yaw, TreadVec3 target) {
    if (tr_mover_check(mover).code != TREAD_OK || !isfinite(yaw) || !vec_is_valid(target)) {
        return (TreadStick){0, 0};
    }
    return stick_of(mover, yaw, move_toward(mover, target));
}

TreadMover tread_hover_mover(const TreadHover *hover, const TreadBody *body) {
    if (hover == NULL || body == NULL) {
        return (TreadMover){0};
    }
    TreadMover mover = tread_default_mover();
    mover.position = hover->motion.current.position;
    mover.velocity = vec_sub(body->rigid.velocity, hover->drift);
    mover.frame = hover->motion.frame;
    mover.filter = hover->filter;
    mover.filter.ignore = body->id;
    mover.ground = hover->ground;
    return mover;
}

TreadStatus tr_check_pilot(const TreadPilot *pilot, const TreadMover *mover, TreadLook look,
                           double dt) {
    REQUIRE(pilot);
    if (!isfinite(look.yaw) || !isfinite(look.pitch)) {
        return bad_value("a pilot needs a finite look");
    }
    if (!within(pilot->stop_distance, 0, TREAD_MAX_COORDINATE)) {
        return bad_value("a pilot's stop_distance must be from 0 to 1e9");
    }
    TRY(accept_dt(&dt));
    return tr_mover_check(mover);
}

void tr_begin_segment(TreadPilot *pilot, Vec3 from, Vec3 to) {
    pilot->memory.has_started = true;
    pilot->memory.from = bounded_point(from);
    pilot->memory.to = bounded_point(to);
    pilot->memory.nearest = DBL_MAX;
    pilot->memory.stalled = 0;
}

void tr_move_segment(TreadPilot *pilot, const TreadMover *mover, Vec3 from, Vec3 to) {
    if (!pilot->memory.has_started) {
        tr_begin_segment(pilot, from, to);
        return;
    }
    const double lead = pilot->memory.nearest - tr_segment_remaining(pilot, mover);
    pilot->memory.from = bounded_point(from);
    pilot->memory.to = bounded_point(to);
    pilot->memory.nearest = tr_segment_remaining(pilot, mover) + lead;
}

/* The direction is horizontal, and has length 1 unless the segment has no horizontal length. */
static Vec3 segment_direction(const TreadPilot *pilot, const TreadMover *mover) {
    return horizontal_direction(mover, vec_sub(pilot->memory.to, pilot->memory.from));
}

double tr_segment_remaining(const TreadPilot *pilot, const TreadMover *mover) {
    return vec_dot(vec_sub(pilot->memory.to, mover->position), segment_direction(pilot, mover));
}

Steering tr_follow_segment(const TreadPilot *pilot, const TreadMover *mover, bool stops) {
    const Vec3 direction = segment_direction(pilot, mover);
    const double ahead = LOOK_AHEAD - tr_segment_remaining(pilot, mover);
    const Vec3 aim = vec_add_scaled(pilot->memory.to, direction, stops ? min_d(ahead, 0) : ahead);
    return (Steering){.move = move_toward(mover, aim), .facing = direction};
}

void tr_track_progress(TreadPilot *pilot, const TreadMover *mover, double effort) {
    TreadPilotMemory *memory = &pilot->memory;
    const double remaining = tr_segment_remaining(pilot, mover);
    const bool is_nearer = remaining < memory->nearest - MIN_PROGRESS;
    memory->nearest = is_nearer ? remaining : max_d(memory->nearest, remaining - MAX_SETBACK);
    memory->stalled = is_nearer ? 0 : min_d(memory->stalled + effort, TREAD_MAX_COORDINATE);
    pilot->is_blocked =
        !is_nearer && !pilot->has_arrived && (pilot->is_blocked || memory->stalled > BLOCKED_TIME);
}

/* Returns the angle from a yaw to a direction, positive to the right. */
static double angle_to(const TreadMover *mover, double yaw, Vec3 direction) {
    const Vec3 local = to_yaw_frame(mover, yaw, direction);
    return vec_is_zero(local) ? 0 : tr_atan2(local.x, -local.z);
}

void tr_command_steering(const TreadPilot *pilot, const TreadMover *mover, Steering steering,
                         TreadWalkerCommand *command, double dt) {
    if (!pilot->keeps_look) {
        command->yaw -=
            clamp(angle_to(mover, command->yaw, steering.facing), -TURN_RATE * dt, TURN_RATE * dt);
    }
    const TreadStick stick = stick_of(mover, command->yaw, steering.move);
    command->forward = stick.forward;
    command->right = stick.right;
    tread_button_set(&command->sprint, steering.sprint);
    tread_button_set(&command->crouch, steering.crouch);
    tread_button_set(&command->grab, steering.carry);
    command->jump.held &= !steering.jumps; /* A jump is always a new press. */
    tread_button_set(&command->jump, steering.jumps || steering.holds_jump);
}

/* An action that the game has removed is simply not pressed. */
static void press_axis(TreadInput *input, const char *negative, const char *positive,
                       double value) {
    tread_input_press(input, negative, clamp(-value, 0, 1));
    tread_input_press(input, positive, clamp(value, 0, 1));
}

static void press_all(TreadInput *input, TreadStick move, TreadStick look, Steering steering) {
    press_axis(input, "left", "right", move.right);
    press_axis(input, "back", "forward", move.forward);
    press_axis(input, "look_left", "look_right", look.right);
    press_axis(input, "look_down", "look_up", look.forward);
    tread_input_press(input, "sprint", steering.sprint);
    tread_input_press(input, "crouch", steering.crouch);
    tread_input_press(input, "grab", steering.carry);
    if (steering.jumps) {
        tread_input_press(input, "jump", 0); /* A jump is always a new press. */
    }
    tread_input_press(input, "jump", steering.jumps || steering.holds_jump);
}

void tr_press_steering(const TreadPilot *pilot, const TreadMover *mover, Steering steering,
                       TreadLook look, TreadInput *input) {
    const double gain = pilot->keeps_look ? 0 : LOOK_GAIN;
    const TreadStick turn = {gain * angle_to(mover, look.yaw, steering.facing),
                             gain * (TARGET_PITCH + steering.slope - look.pitch)};
    press_all(input, stick_of(mover, look.yaw, steering.move), turn, steering);
}

void tread_pilot_release(TreadInput *input) {
    press_all(input, (TreadStick){0, 0}, (TreadStick){0, 0}, (Steering){0});
}
