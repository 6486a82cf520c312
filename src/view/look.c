/* Mouse look and stick look: the yaw and pitch that the player controls. */
#include "base/motion.h"
#include "base/status.h"
#include "base/trig.h"
#include "base/vec.h"

#include <tread/view.h>

#define MAX_PITCH (89 * TREAD_DEGREES)

static TreadStatus turn(TreadLook *look, double right, double up) {
    REQUIRE(look);
    if (!isfinite(look->yaw - right) || !isfinite(look->pitch + up)) {
        return bad_value("a look, and what turns it, must be finite");
    }
    *look = (TreadLook){tr_wrap_angle(look->yaw - right),
                        clamp(look->pitch + up, -MAX_PITCH, MAX_PITCH)};
    return success();
}

TreadStatus tread_look_turn(TreadLook *look, const TreadCameraTuning *tuning, double right,
                            double down) {
    TRY(tread_camera_check_tuning(tuning));
    return turn(look, right * tuning->mouse_sensitivity, -down * tuning->mouse_sensitivity);
}

TreadStatus tread_look_steer(TreadLook *look, const TreadCameraTuning *tuning, double right,
                             double up, double frame_seconds) {
    TRY(tread_camera_check_tuning(tuning));
    const double angle = tuning->stick_turn_rate * frame_seconds;
    return turn(look, right * angle, up * angle);
}

TreadQuat tread_look_rotation(TreadLook look) {
    const SinCos half_pitch = tr_sin_cos(look.pitch / 2);
    return quat_mul(yaw_rotation(look.yaw), (TreadQuat){half_pitch.sin, 0, 0, half_pitch.cos});
}
