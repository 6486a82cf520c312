#include "xr/gravity.h"
#include "base/motion.h"
#include "moves/gravity.h"
#include "moves/spawn.h"

/* A room that tips faster than this, in rad/s, closes the vignette. A walk round a planet is
 * slower. */
#define MAX_GENTLE_TIP_RATE 0.5

static void remember_home(TreadXr *rig, Vec3 home) {
    rig->memory.home_up = stands_along(&rig->mover, home) ? vec_all(0) : home;
}

static TreadStatus turn_capsule(XrTick *tick, double rate) {
    const Vec3 home = home_up(tick->rig);
    Gravity gravity;
    TRY(tr_find_gravity(&tick->context, home, &gravity));
    TRY(tr_turn_to_gravity(&tick->context, &gravity, rate));
    remember_home(tick->rig, home);
    tick->gravity = tick->tuning->gravity * gravity.strength;
    tick->axes = axes_of(tick->rig->mover.frame);
    return success();
}

TreadStatus tr_xr_follow_gravity(XrTick *tick) {
    TreadXr *rig = tick->rig;
    const double rate = tick->tuning->up_turn_rate;
    if (is_paused(rig) ||
        (!(rig->mover.volumes.kinds & TREAD_KIND_GRAVITY) && vec_is_zero(rig->memory.home_up))) {
        return success();
    }
    const TreadPose before = {rig->mover.position, rig->mover.frame};
    const Vec3 up = tick->axes.y;
    TRY(turn_capsule(tick, rate));
    const TreadPose after = {rig->mover.position, rig->mover.frame};
    if (!pose_equals(before, after)) {
        rig->origin =
            (TreadPose){pose_to_parent(after, pose_to_local(before, rig->origin.position)),
                        facing_of(after.rotation, rig->yaw)};
        rig->memory.tick_displacement =
            vec_add(rig->memory.tick_displacement, vec_sub(after.position, before.position));
        tick->has_jolted |= vec_length(vec_sub(tick->axes.y, up)) >
                            min_d(MAX_GENTLE_TIP_RATE, rate / 2) * tick->context.dt;
    }
    return success();
}

TreadStatus tr_xr_stand_at(TreadXr *rig, const MoverContext *context, Vec3 feet) {
    const Vec3 home = home_up(rig);
    TRY(tr_stand_at(context, feet, home));
    remember_home(rig, home);
    return success();
}

TreadStatus tr_xr_stand_up(XrTick *tick) {
    return turn_capsule(tick, tick->tuning->up_turn_rate > 0 ? TREAD_PI / tick->context.dt : 0);
}
