#include "xr/walk.h"
#include "moves/fall.h"
#include "moves/take_off.h"
#include "xr/probes.h"

/* The momentum rule: the horizontal velocity from a slide, a fling or a push-off lasts until the
 * rig lands or is paused. The stick steers it, and adds no speed in its direction that it has
 * already. */
static Vec3 add_momentum(TreadXr *rig, Vec3 by_stick) {
    if (rig->mover.ground.touching || is_paused(rig)) {
        rig->memory.momentum = vec_all(0);
    }
    const Vec3 direction = vec_normalize(rig->memory.momentum);
    const double given = max_d(vec_dot(by_stick, direction), 0);
    return vec_add_scaled(by_stick, direction, max_d(vec_length(rig->memory.momentum) - given, 0));
}

void tr_xr_update_momentum(const XrTick *tick) {
    const TreadMover *mover = &tick->rig->mover;
    /* A slide that has ended in this tick has still added to the speed. */
    const TreadSlide *slide = mover->memory.slide.downhill.y < 0
                                  ? &mover->memory.slide
                                  : &tick->before->mover.memory.slide;
    const Vec3 velocity = axes_to_local(&tick->axes, mover->velocity);
    const Vec3 away = vec_normalize(horizontal(axes_to_local(&tick->axes, mover->obstacle.normal)));
    Vec3 momentum = tick->rig->memory.momentum;
    if (slide->downhill.y < 0) {
        const Vec3 outward = vec_normalize(horizontal(slide->downhill));
        const double run_per_rise = horizontal_length(slide->downhill) / slide->downhill.y;
        const double kept = vec_dot(momentum, outward);
        /* Any gain beyond what the fall accounts for is the stick's, and ends with the stick. */
        const double by_fall = velocity.y * run_per_rise;
        const double speed = max_d(min_d(vec_dot(velocity, outward), max_d(by_fall, kept)), 0);
        momentum = vec_add_scaled(momentum, outward, speed - kept);
    }
    momentum = vec_add_scaled(momentum, away, max_d(-vec_dot(momentum, away), 0));
    tick->rig->memory.momentum = mover->ground.touching ? vec_all(0) : momentum;
}

static TreadStatus jump(XrTick *tick, MoveContext *move) {
    TreadXr *rig = tick->rig;
    tr_spend_jump(&rig->memory.jump, tick->jump);
    rig->events |= TREAD_EVENT_JUMP;
    double speed = 0;
    TRY(tr_take_off_speed(&tick->context, horizontal(move->velocity), tick->tuning->jump_speed,
                          tick->gravity, &speed));
    move->velocity.y = max_d(move->velocity.y, rig->mover.memory.inherited_rise + speed);
    return success();
}

TreadStatus tr_xr_walk(XrTick *tick, MoveContext *move) {
    TreadXr *rig = tick->rig;
    const TreadXrTuning *tuning = tick->tuning;
    const double gravity = is_paused(rig) ? 0 : tick->gravity;
    const double upward_speed = is_paused(rig) ? 0 : move->velocity.y;
    move_at_velocity(move, add_momentum(rig, vec_scale(move->stick, tuning->walk_speed)));
    TRY(tr_xr_clip_for_head(rig, tuning, move));
    move->velocity.y = upward_speed;
    TRY(tick->jump != NO_JUMP && tuning->jump_speed > 0 ? jump(tick, move) : success());
    move->displacement.y = fall(
        &move->velocity.y, (FallRules){gravity, gravity, tuning->terminal_speed}, tick->context.dt);
    return success();
}
