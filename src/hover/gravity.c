#include "hover/gravity.h"
#include "base/pose.h"
#include "moves/gravity.h"

/* The body turns about its centre, so the gravity is taken there. No turn can then take the body
 * out of the volume that began the turn. */
static TreadStatus find_gravity(const HoverTick *tick, Gravity *gravity) {
    TreadMover sphere = stand_in(tick, tick->tuning->radius);
    const MoverContext context = stand_in_context(tick, &sphere, 2 * tick->tuning->radius);
    return tr_find_gravity(&context, tick->hover->up, gravity);
}

TreadStatus tr_hover_turn_to_gravity(HoverTick *tick, TreadBody *body) {
    TreadHover *hover = tick->hover;
    TreadMotion *motion = &hover->motion;
    const TreadHoverTuning *tuning = tick->tuning;
    TreadMover mover = stand_in(tick, tuning->height / 2);
    Gravity gravity;
    tick->turning.last_spin = hover->memory.frame_spin;
    hover->memory.frame_spin = vec_all(0);
    if (!(hover->volumes.kinds & TREAD_KIND_GRAVITY) && stands_along(&mover, hover->up)) {
        return success();
    }
    const MoverContext context = stand_in_context(tick, &mover, tuning->height);
    const Vec3 velocity = mover.velocity;
    TRY(find_gravity(tick, &gravity));
    TRY(tr_turn_to_gravity(&context, &gravity, tuning->up_turn_rate));
    tick->gravity *= gravity.strength;
    tick->axes = axes_of(mover.frame);
    tick->turning.has_own_gravity = true;
    tick->turning.velocity_change = vec_sub(mover.velocity, velocity);
    body->rigid.velocity = vec_add(body->rigid.velocity, tick->turning.velocity_change);
    hover->memory.expected_velocity =
        vec_add(hover->memory.expected_velocity, tick->turning.velocity_change);
    if (!pose_equals((TreadPose){.rotation = motion->frame},
                     (TreadPose){.rotation = mover.frame})) {
        hover->memory.frame_spin =
            vec_scale(rotation_between(motion->frame, mover.frame), 1 / tick->dt);
        motion->previous_frame = motion->frame;
        motion->frame = mover.frame;
    }
    return success();
}

Vec3 tr_hover_gravity_force(const HoverTick *tick) {
    if (!tick->turning.has_own_gravity) {
        return vec_all(0);
    }
    const Vec3 difference =
        vec_add_scaled(vec_scale(engine_gravity(tick), -1), tick->axes.y, -tick->gravity);
    return vec_scale(vec_add_scaled(difference, tick->turning.velocity_change, 1 / tick->dt),
                     tick->mass);
}
