/* The torque that rights the capsule and turns it. Tilt and yaw each take their own shortest way,
 * so that a turn never tips it. */
#include "base/motion.h"
#include "base/spring.h"
#include "hover/tick.h"
#include "moves/dynamic.h"

/* A spring this stiff, in Hz, stops any spin within a tick. It undoes only this share of an error
 * in that time, since an engine may spread a torque over several sub-steps. */
#define LOCKED_FREQUENCY 1e3
#define LOCKED_SHARE 0.5

#define STEEPEST_LEAN (30 * TREAD_DEGREES)

static Vec3 leaning_up(const HoverTick *tick) {
    const TreadHoverTuning *tuning = tick->tuning;
    const bool leans = tuning->facing != TREAD_FACE_LOCKED && tuning->gravity > 0;
    const double angle =
        leans ? tuning->lean * vec_length(tick->acceleration) / tuning->gravity : 0;
    const SinCos lean = tr_sin_cos(min_d(angle, STEEPEST_LEAN));
    return vec_add_scaled(vec_scale(tick->axes.y, lean.cos), vec_normalize(tick->acceleration),
                          lean.sin);
}

/* As an axis times an angle. */
static Vec3 turn_between(TreadQuat from, TreadQuat to) {
    const TreadQuat change = quat_delta(from, to);
    return vec_scale(vec_normalize(vec(change.x, change.y, change.z)),
                     2 * tr_atan2(quat_half_sine(change), change.w));
}

Vec3 tr_hover_upright_torque(const HoverTick *tick) {
    const TreadHoverTuning *tuning = tick->tuning;
    const TreadHover *hover = tick->hover;
    const bool is_locked = tuning->facing == TREAD_FACE_LOCKED;
    const Vec3 up = leaning_up(tick);
    const TreadQuat rotation = tick->body->pose.rotation;
    const TreadQuat righted = frame_with_up(rotation, up);
    const TreadQuat wanted = frame_with_up(facing_of(hover->motion.frame, hover->yaw), up);
    const Vec3 turn = vec_scale(axes_of(rotation).y, vec_dot(turn_between(righted, wanted), up));
    const Vec3 gap = vec_add(turn_between(rotation, righted), turn);
    const Spring spring = spring_of(is_locked ? LOCKED_FREQUENCY : tuning->upright_frequency,
                                    tuning->upright_damping, tick->dt);
    return rigid_torque_for(&tick->body->rigid,
                            spring_pull(spring, is_locked ? vec_scale(gap, LOCKED_SHARE) : gap,
                                        tick->body->rigid.spin));
}
