#include "walker/gaits/slide.h"
#include "walker/gaits/walk.h"

/* The stick turns a slide with this fraction of the air acceleration. */
#define STEERING_FRACTION 0.5

/* Knockback starts no slide for a walker that was already crouching on the ground. */
static bool begins(const WalkerTick *tick, double speed) {
    const bool is_fresh =
        tick->before->height >= tick->tuning->height || (tick->before->events & TREAD_EVENT_LAND);
    return tick->command->crouch.held && is_fresh && was_free(tick) &&
           is_sprinting_speed(tick->tuning, speed);
}

static bool slides(const WalkerTick *tick) {
    const TreadWalkerTuning *tuning = tick->tuning;
    const double speed = horizontal_length(tick->move.velocity);
    if (!tick->walker->mover.ground.touching ||
        tick->move.context.capsule.height >= tuning->height) {
        return false;
    }
    return tick->before->gait == TREAD_SLIDING ? speed > tuning->crouch_speed * (1 + MIN_RISE_SPEED)
                                               : begins(tick, speed);
}

static TreadStatus propel(WalkerTick *tick, bool *takes_tick) {
    const TreadWalkerTuning *tuning = tick->tuning;
    const TreadMover *mover = &tick->walker->mover;
    MoveContext *move = &tick->move;
    if (!slides(tick)) {
        return success();
    }
    tick->keeps_momentum = true;
    if (tick->jump != NO_JUMP || !is_standing(tick)) {
        return success();
    }
    const double dt = move->context.dt;
    const Vec3 start = horizontal(move->velocity);
    const Vec3 face = axes_to_local(&move->axes, mover->ground_face);
    const Vec3 pulled = vec_add_scaled(start, horizontal(face), tick->gravity * face.y * dt);
    const Vec3 steering = vec_reject(move->stick, vec_normalize(start));
    const Vec3 direction = vec_normalize(
        vec_add_scaled(pulled, steering, STEERING_FRACTION * tuning->air_acceleration * dt));
    const double speed =
        clamp(vec_length(pulled) - tuning->slide_friction * mover->ground_grip * dt,
              tuning->crouch_speed, max_d(tuning->terminal_speed, vec_length(start)));
    tick->intent = tick->facing = move->velocity = vec_scale(direction, speed);
    move->displacement = vec_scale(vec_add(start, move->velocity), dt / 2);
    tr_rise_and_fall(tick);
    *takes_tick = true;
    return success();
}

/* A stair's tread is level, so the height that the ground's slope does not explain is paid for in
 * speed, and gives speed on the way down. */
static TreadStatus after_move(WalkerTick *tick) {
    TreadMover *mover = &tick->walker->mover;
    const Vec3 up = tick->move.axes.y;
    const Vec3 face = axes_to_local(&tick->move.axes, mover->ground_face);
    const Vec3 velocity = vec_reject(mover->velocity, up);
    if (tick->walker->gait == TREAD_SLIDING && face.y > 0 && !vec_is_zero(velocity)) {
        const double rise = vec_dot(own_displacement(tick), face) / face.y;
        const double ratio = sqrt(max_d(1 - 2 * tick->gravity * rise / vec_length2(velocity), 0));
        mover->velocity = vec_add_scaled(mover->velocity, velocity, ratio - 1);
    }
    return success();
}

const WalkerMove tr_slide_move = {TREAD_SLIDING, "sliding", BY_ANY_VELOCITY, .propel = propel,
                                  .after_move = after_move};
