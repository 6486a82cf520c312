#include "base/fields.h"

#include <tread/walker.h>

#define WALKER_FIELD(...) FIELD(TreadWalkerTuning, "walker", __VA_ARGS__)

static const TreadField FIELDS[] = {
    WALKER_FIELD(radius, "m", 0.05, 10, "Radius of the capsule"),
    WALKER_FIELD(height, "m", 0.1, 50, "Height when standing; at least twice the radius"),
    WALKER_FIELD(crouch_height, "m", 0.1, 50,
                 "Height when crouched; from twice the radius to the height"),
    WALKER_FIELD(walk_speed, "m/s", 0, 1000, "Speed with the stick fully over"),
    WALKER_FIELD(sprint_speed, "m/s", 0, 1000, "Speed while sprint is held"),
    WALKER_FIELD(crouch_speed, "m/s", 0, 1000, "Speed while crouched"),
    WALKER_FIELD(acceleration, "m/s^2", 0, 1e9,
                 "Rate of speeding up and slowing down on the ground"),
    WALKER_FIELD(air_acceleration, "m/s^2", 0, 1e9, "The same rate in the air"),
    WALKER_FIELD(gravity, "m/s^2", 0, 1e5, "Pull against the up direction"),
    WALKER_FIELD(jump_speed, "m/s", 0, 1000, "Upward speed at take-off"),
    WALKER_FIELD(coyote_time, "s", 0, 10, "How long a jump still works after leaving the ground"),
    WALKER_FIELD(jump_buffer_time, "s", 0, 10, "How long a press waits for the ground"),
    WALKER_FIELD(step_height, "m", 0, 50, "Highest step that is walked up"),
    WALKER_FIELD(max_slope_degrees, "degrees", 0, 85, "Steepest ground that can be stood on"),
};

#define FIELD_COUNT (sizeof FIELDS / sizeof *FIELDS)

_Static_assert(FIELD_COUNT * sizeof(double) == sizeof(TreadWalkerTuning),
               "every field needs a row");

TreadWalkerTuning tread_walker_default_tuning(void) {
    return (TreadWalkerTuning){
        .radius = 0.4,
        .height = 1.8,
        .crouch_height = 1.0,
        .walk_speed = 5,
        .sprint_speed = 8,
        .crouch_speed = 2.5,
        .acceleration = 40,
        .air_acceleration = 10,
        .gravity = 9.8,
        .jump_speed = 4.5,
        .coyote_time = 0.12,
        .jump_buffer_time = 0.1,
        .step_height = 0.35,
        .max_slope_degrees = 45,
    };
}

const TreadField *tread_walker_fields(size_t *count) {
    if (count != NULL) {
        *count = FIELD_COUNT;
    }
    return FIELDS;
}

TreadStatus tread_walker_check_tuning(const TreadWalkerTuning *tuning) {
    REQUIRE(tuning);
    TRY(check_fields(tuning, FIELDS, FIELD_COUNT));
    if (tuning->height < 2 * tuning->radius) {
        return bad_value("walker.height must be at least twice walker.radius");
    }
    if (tuning->crouch_height < 2 * tuning->radius) {
        return bad_value("walker.crouch_height must be at least twice walker.radius");
    }
    if (tuning->crouch_height > tuning->height) {
        return bad_value("walker.crouch_height must not be more than walker.height");
    }
    return success();
}
