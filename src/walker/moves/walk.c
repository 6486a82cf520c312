#include "walker/moves/walk.h"
#include "mover/mover.h"
#include "moves/accelerate.h"
#include "moves/fall.h"
#include "moves/strafe.h"

static void begin_tick(WalkerTick *tick) {
    const TreadWalkerTuning *tuning = tick->tuning;
    const JumpRules rules = {tuning->coyote_time, tuning->jump_buffer_time, tuning->air_jumps};
    tick->jump = tr_update_jump(&tick->walker->memory.jump, rules, tick->command->jump,
                                is_supported(tick), tick->move.context.dt);
}

static bool applies(const WalkerTick *tick) {
    (void)tick;
    return true;
}

/* While crouch is held, a jump from a one-way platform drops through it instead. */
static TreadStatus jump(WalkerTick *tick) {
    if (tick->jump == NO_JUMP) {
        return success();
    }
    tr_spend_jump(&tick->walker->memory.jump, tick->jump);
    if (tick->command->crouch.held && tick->walker->mover.memory.on_one_way) {
        return tr_mover_drop_through(&tick->move.context);
    }
    tick->move.velocity.y = max_d(tick->move.velocity.y, tick->tuning->jump_speed);
    tick->walker->events |= TREAD_EVENT_JUMP;
    return success();
}

/* Returns where the stick would point with the last tick's yaw. */
static Vec3 direction_before_turning(const WalkerTick *tick) {
    const Vec3 stick = vec(tick->command->right, 0, -tick->command->forward);
    const Vec3 direction = tread_rotate(tick->before->motion.current.rotation, stick);
    return vec_normalize(horizontal(axes_to_local(&tick->move.axes, direction)));
}

static void steer(WalkerTick *tick, bool is_on_ground) {
    const TreadWalkerTuning *tuning = tick->tuning;
    MoveContext *move = &tick->move;
    const double grip = tick->walker->mover.ground_grip;
    const double rate = is_on_ground ? tuning->acceleration * grip : tuning->air_acceleration;
    const double dt = move->context.dt;
    Vec3 velocity = horizontal(move->velocity);
    if (is_on_ground && tuning->friction > 0) {
        const StrafeRules rules = {top_speed(tick), rate, tuning->friction * grip,
                                   tuning->stop_speed};
        move->displacement =
            tr_strafe(&velocity, vec_normalize(move->stick), move->stick, rules, dt);
    } else if (!is_on_ground && tuning->strafe_speed > 0) {
        const StrafeRules rules = {tuning->strafe_speed, rate, 0, 0};
        move->displacement =
            tr_strafe(&velocity, direction_before_turning(tick), move->stick, rules, dt);
    } else {
        move->displacement =
            accelerate(&velocity, vec_scale(move->stick, top_speed(tick)), rate, dt);
    }
    move->velocity = vec(velocity.x, move->velocity.y, velocity.z);
}

static TreadStatus propel(WalkerTick *tick, bool *takes_tick) {
    const TreadWalkerTuning *tuning = tick->tuning;
    MoveContext *move = &tick->move;
    const FallRules falling = {tick->gravity, tick->gravity * tuning->fall_gravity,
                               tuning->terminal_speed};
    /* A jump on the tick of landing has no friction, so that bunny hops keep their speed. */
    const bool is_on_ground = is_standing(tick) && (tick->jump == NO_JUMP || tuning->friction == 0);
    TRY(jump(tick));
    steer(tick, is_on_ground);
    move->velocity.y = tr_cut_jump(&tick->walker->memory.jump, tuning->jump_cut, move->velocity.y);
    move->displacement.y = fall(&move->velocity.y, falling, move->context.dt);
    *takes_tick = true;
    return success();
}

const WalkerMove tr_walk_move = {TREAD_WALKING, "walking", .begin_tick = begin_tick,
                                 .applies = applies, .propel = propel};
