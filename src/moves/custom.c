/* The public pieces for a controller of one's own. Each checks its input, and then does what
 * Tread's controllers do. */
#include "base/motion.h"
#include "mover/checks.h"
#include "moves/button.h"
#include "moves/forces.h"
#include "moves/jump.h"

#include <tread/custom.h>

/* The limits of the jump rules, as in a walker's tuning. */
#define MAX_JUMP_TIME 10
#define MAX_AIR_JUMPS 1000

bool tread_button_take_press(TreadButton *last, TreadButton button) {
    return last != NULL && take_press(last, true, button);
}

TreadStatus tread_jump_update(TreadJumpTimer *timer, TreadJumpRules rules, TreadButton button,
                              bool is_grounded, double dt) {
    REQUIRE(timer);
    TRY(accept_dt(&dt));
    if (!within(rules.coyote_time, 0, MAX_JUMP_TIME) ||
        !within(rules.buffer_time, 0, MAX_JUMP_TIME)) {
        return bad_value("a jump's coyote_time and buffer_time must be from 0 to 10 s");
    }
    if (!within(rules.air_jumps, 0, MAX_AIR_JUMPS)) {
        return bad_value("a jump's air_jumps must be from 0 to 1,000");
    }
    TreadJump *jump = &timer->memory;
    const JumpKind kind = tr_update_jump(jump, rules, button, is_grounded, dt);
    jump->can_cut &= !is_grounded;
    timer->jumps = kind != NO_JUMP;
    if (timer->jumps) {
        tr_spend_jump(jump, kind);
    }
    timer->cuts = tr_cut_jump(jump, 1, 1) == 0;
    return success();
}

static TreadStatus check_record(const TreadMotion *motion, const TreadMover *mover,
                                const TreadMoverTuning *capsule, double yaw) {
    REQUIRE(motion);
    TRY(tr_mover_check_tuning(capsule));
    TRY(tr_mover_check(mover));
    return isfinite(yaw) ? success() : bad_value("a motion's yaw must be finite");
}

TreadStatus tread_motion_place(TreadMotion *motion, const TreadMover *mover,
                               const TreadMoverTuning *capsule, double yaw) {
    TRY(check_record(motion, mover, capsule, yaw));
    motion->frame = mover->frame;
    motion->current.rotation = facing_of(mover->frame, yaw);
    motion->height = capsule->height;
    motion_teleport(motion, mover->position, mover->frame);
    return success();
}

TreadStatus tread_motion_record(TreadMotion *motion, const TreadMover *mover,
                                const TreadMoverTuning *capsule, double yaw) {
    TRY(check_record(motion, mover, capsule, yaw));
    if (check_motion(motion).code != TREAD_OK) {
        return bad_value("the motion has no pose: start it with tread_motion_place");
    }
    const Axes axes = axes_of(mover->frame);
    const Vec3 moved =
        vec_sub(mover->position, vec_add(motion->current.position, mover->ride.shift));
    const double walked =
        mover->ground.touching ? horizontal_length(axes_to_local(&axes, moved)) : 0;
    motion_advance(motion, (TreadPose){mover->position, facing_of(mover->frame, yaw)}, mover->frame,
                   walked, mover->step_rise);
    motion->height = capsule->height;
    return success();
}

TreadStatus tread_mover_forces(const TreadMover *mover, const TreadMoverTuning *capsule,
                               TreadPush push, TreadQuery *query, double dt, TreadForces *forces) {
    REQUIRE(forces);
    TRY(tr_mover_check_call(mover, capsule, query));
    TRY(accept_dt(&dt));
    if (!vec_is_valid(push.velocity)) {
        return bad_value("a push's velocity" MUST_BE_FINITE);
    }
    if (!within(push.max_force, 0, TREAD_MAX_COORDINATE) ||
        !within(push.gravity, 0, TREAD_MAX_COORDINATE)) {
        return bad_value("a push's max_force and gravity must be from 0 to 1e9");
    }
    TreadMover copy = *mover;
    const Axes axes = axes_of(mover->frame);
    const Vec3 velocity = axes_to_local(&axes, push.velocity);
    TreadForces found = {.dt = dt};
    TRY(tr_add_mover_forces(
        &(MoverContext){&copy, *capsule, query, dt},
        &(Pusher){velocity, velocity, mover->mass * push.gravity, push.max_force}, &found));
    *forces = found;
    return success();
}
