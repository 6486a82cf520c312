/* The cameras' tuning: its fields, defaults and limits. */
#include "base/fields.h"

#include <tread/view.h>

#define CAMERA_FIELD(...) FIELD(TreadCameraTuning, "camera", __VA_ARGS__)

static const TreadField FIELDS[] = {
    CAMERA_FIELD(mouse_sensitivity, "rad/pixel", 0, 1, "Turn for each pixel of mouse motion"),
    CAMERA_FIELD(stick_turn_rate, "rad/s", 0, 100, "Turn with the look stick fully over"),
    CAMERA_FIELD(eye_drop, "m", 0, 10, "From the top of the body down to the eye"),
    CAMERA_FIELD(crouch_rate, "1/s", 0.1, 1e6, "How fast the eye follows a change of height"),
    CAMERA_FIELD(step_rate, "1/s", 0.1, 1e6, "How fast the eye follows a step"),
    CAMERA_FIELD(bob_height, "m", 0, 1, "Rise of the head in each step"),
    CAMERA_FIELD(bob_sway, "m", 0, 1, "Sway of the head to each side"),
    CAMERA_FIELD(stride, "m", 0.01, 100, "Ground covered in two steps"),
    CAMERA_FIELD(orbit_distance, "m", 0, 1000, "From the body back to the orbit camera"),
    CAMERA_FIELD(orbit_radius, "m", 0, 10, "Room that the orbit camera keeps from walls"),
    CAMERA_FIELD(orbit_return_rate, "1/s", 0.1, 1e6,
                 "How fast the orbit camera backs out again after a wall"),
    CAMERA_FIELD(chase_distance, "m", 0, 1000, "From a car back to the chase camera"),
    CAMERA_FIELD(chase_height, "m", 0, 1000, "Height of the chase camera"),
    CAMERA_FIELD(chase_rate, "1/s", 0.1, 1e6,
                 "How fast the chase camera swings round after the car"),
    CAMERA_FIELD(bonnet_ahead, "m", 0, 100, "From a car's centre to the bonnet camera"),
    CAMERA_FIELD(overhead_height, "m", 0, 1000, "Height of the overhead camera"),
    CAMERA_FIELD(shoulder_offset, "m", -10, 10, "Offset of the follow camera to the right"),
    CAMERA_FIELD(follow_lag, "s", 0, 10, "Time by which the follow camera trails the body"),
    CAMERA_FIELD(zoom_time, "s", 0, 10, "Time in which the follow camera eases to a new zoom"),
    CAMERA_FIELD(recentre_delay, "s", 0, 1000, "Wait before the follow camera recentres"),
    CAMERA_FIELD(recentre_distance, "m", 0, 1000,
                 "Travel in which the follow camera recentres; 0 for never"),
    CAMERA_FIELD(recentre_degrees, "degrees", -89, 89,
                 "Downward tilt to which the follow camera recentres"),
};

#define FIELD_COUNT (sizeof FIELDS / sizeof *FIELDS)

_Static_assert(FIELD_COUNT * sizeof(double) == sizeof(TreadCameraTuning),
               "every field needs a row");

TreadCameraTuning tread_camera_default_tuning(void) {
    return (TreadCameraTuning){
        .mouse_sensitivity = 0.002,
        .stick_turn_rate = 3,
        .eye_drop = 0.15,
        .crouch_rate = 14,
        .step_rate = 14,
        .bob_height = 0.04,
        .bob_sway = 0.02,
        .stride = 1.6,
        .orbit_distance = 4,
        .orbit_radius = 0.2,
        .orbit_return_rate = 5,
        .chase_distance = 2.8,
        .chase_height = 1.2,
        .chase_rate = 6,
        .bonnet_ahead = 0.3,
        .overhead_height = 12,
        .shoulder_offset = 0.4,
        .follow_lag = 0.1,
        .zoom_time = 0.15,
        .recentre_delay = 1,
        .recentre_distance = 4,
        .recentre_degrees = 15,
    };
}

const TreadField *tread_camera_fields(size_t *count) {
    if (count != NULL) {
        *count = FIELD_COUNT;
    }
    return FIELDS;
}

TreadStatus tread_camera_check_tuning(const TreadCameraTuning *tuning) {
    REQUIRE(tuning);
    return check_fields(tuning, FIELDS, FIELD_COUNT);
}
