#include "view/eye.h"
#include "base/motion.h"
#include "base/status.h"

/* On fast stairs the eye lags by no more than this fraction of the body's height. */
#define MAX_STEP_LAG 0.25

static TreadStatus check_arguments(const TreadMotion *motion, TreadLook look,
                                   const TreadClock *clock) {
    TRY(check_motion(motion));
    if (!isfinite(look.yaw) || !isfinite(look.pitch)) {
        return bad_value("the look's yaw and pitch must be finite");
    }
    return check_clock(clock);
}

/* Returns a running total at the time of this frame, given the `change` that the last tick
 * added. */
static double interpolated(double value, double change, const TreadClock *clock) {
    return value - change * (1 - clock->blend);
}

static void smooth_height(Eye *eye, const TreadCameraTuning *tuning, const TreadMotion *motion,
                          const TreadClock *clock) {
    TreadCamera *camera = &eye->camera;
    const double height = max_d(motion->height - tuning->eye_drop, motion->height / 2);
    const double offset = interpolated(motion->step_offset, motion->tick_step_offset, clock);
    const double max_lag = MAX_STEP_LAG * motion->height;
    const double lag = lag_after(camera->memory.step_lag, offset - camera->memory.step_offset,
                                 tuning->step_rate * clock->frame_seconds);
    /* A tuck raises the feet and leaves the eye, so the eye's height above them changes at once. */
    const double tuck = motion->tuck_offset - camera->memory.tuck_offset;
    const double height_error =
        (camera->memory.eye_height - (eye->should_snap ? 0 : tuck) - height) *
        tr_decay(tuning->crouch_rate * clock->frame_seconds);
    camera->memory.step_lag = eye->should_snap ? 0 : clamp(lag, -max_lag, max_lag);
    camera->memory.step_offset = offset;
    camera->memory.tuck_offset = motion->tuck_offset;
    camera->memory.eye_height = camera->memory.has_started ? height + height_error : height;
}

static TreadFootstep detect_footstep(Eye *eye, const TreadCameraTuning *tuning,
                                     const TreadMotion *motion, const TreadClock *clock) {
    const double before = floor(eye->camera.memory.ground_distance / (tuning->stride / 2));
    eye->camera.memory.ground_distance =
        interpolated(motion->ground_distance, motion->tick_ground_distance, clock);
    const double steps = floor(eye->camera.memory.ground_distance / (tuning->stride / 2));
    if (!eye->camera.memory.has_started || steps <= before) {
        return TREAD_NO_FOOTSTEP;
    }
    return fmod(steps, 2) != 0 ? TREAD_LEFT_FOOTSTEP : TREAD_RIGHT_FOOTSTEP;
}

TreadStatus tr_update_eye(const TreadCamera *camera, const TreadCameraTuning *tuning,
                          const TreadMotion *motion, TreadLook look, const TreadClock *clock,
                          Eye *eye) {
    REQUIRE(camera);
    TRY(tread_camera_check_tuning(tuning));
    TRY(check_arguments(motion, look, clock));
    const TreadQuat facing =
        facing_of(quat_nlerp(motion->previous_frame, motion->frame, clock->blend), look.yaw);
    *eye = (Eye){.camera = *camera,
                 .should_snap =
                     !camera->memory.has_started || camera->memory.teleports != motion->teleports,
                 .feet = tread_motion_position(motion, clock),
                 .yaw_axes = axes_of(facing)};
    smooth_height(eye, tuning, motion, clock);
    eye->view.footstep = detect_footstep(eye, tuning, motion, clock);
    eye->view.pose.position = vec_add_scaled(
        eye->feet, eye->yaw_axes.y, eye->camera.memory.eye_height - eye->camera.memory.step_lag);
    eye->view.pose.rotation = quat_mul(facing, tread_look_rotation((TreadLook){0, look.pitch}));
    eye->camera.memory.has_started = true;
    eye->camera.memory.teleports = motion->teleports;
    return success();
}
