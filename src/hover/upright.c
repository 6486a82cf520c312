/* Tilt and yaw each take their own shortest arc, so that a turn never tips the capsule over. */
#include "hover/upright.h"
#include "base/motion.h"
#include "base/spring.h"
#include "moves/dynamic.h"

/* With a locked facing, the spring has this frequency, in Hz, which removes any angular velocity
 * within a tick. */
#define LOCKED_FREQUENCY 1e3

/* The locked spring corrects only this fraction of an error in a tick, since a physics engine may
 * spread a torque over several substeps. */
#define LOCKED_FRACTION 0.5

#define MAX_LEAN (30 * TREAD_DEGREES)

/* Returns the up direction that the capsule should have, leaning into its acceleration. */
static Vec3 leaning_up(const HoverTick *tick) {
    const TreadHoverTuning *tuning = tick->tuning;
    const bool leans = tuning->facing != TREAD_FACE_LOCKED && tuning->gravity > 0;
    const double angle =
        leans ? tuning->lean * vec_length(tick->acceleration) / tuning->gravity : 0;
    const SinCos lean = tr_sin_cos(min_d(angle, MAX_LEAN));
    return vec_add_scaled(vec_scale(tick->axes.y, lean.cos), vec_normalize(tick->acceleration),
                          lean.sin);
}

/* The spring works in the character's frame, so the body turns with that frame and does not lag. */
Vec3 tr_hover_upright_torque(const HoverTick *tick) {
    const TreadHoverTuning *tuning = tick->tuning;
    const TreadHover *hover = tick->hover;
    const bool is_locked = tuning->facing == TREAD_FACE_LOCKED;
    const Vec3 up = leaning_up(tick);
    const Vec3 frame_spin = hover->memory.frame_spin;
    const TreadQuat rotation =
        vec_is_zero(frame_spin)
            ? tick->body->pose.rotation
            : quat_mul(quat_delta(hover->motion.previous_frame, hover->motion.frame),
                       tick->body->pose.rotation);
    const TreadQuat righted = frame_with_up(rotation, up);
    const TreadQuat wanted = frame_with_up(facing_of(hover->motion.frame, hover->yaw), up);
    const Vec3 yaw_error =
        vec_scale(axes_of(rotation).y, vec_dot(rotation_between(righted, wanted), up));
    const Vec3 error = vec_add(rotation_between(rotation, righted), yaw_error);
    const Spring spring = spring_of(is_locked ? LOCKED_FREQUENCY : tuning->upright_frequency,
                                    tuning->upright_damping, tick->dt);
    /* A blow from the level on one end of the capsule must not trip the character. */
    const Vec3 spin = vec_sub(tick->body->rigid.spin, tick->turning.last_spin);
    const Vec3 tipping = horizontal_part(tick, spin);
    const Vec3 trip = tick->has_collided && vec_dot(tipping, error) < 0 ? tipping : vec_all(0);
    const Vec3 by_spring = spring_acceleration(
        spring, is_locked ? vec_scale(error, LOCKED_FRACTION) : error, vec_sub(spin, trip));
    const Vec3 lost_spin = vec_add(trip, vec_sub(tick->turning.last_spin, frame_spin));
    return rigid_torque_for(&tick->body->rigid,
                            vec_add_scaled(by_spring, lost_spin, -1 / tick->dt));
}
