#include "base/fields.h"
#include "moves/grab.h"

#include <tread/hover.h>

#define HOVER_FIELD(...) FIELD(TreadHoverTuning, "hover", __VA_ARGS__)

static const TreadField FIELDS[] = {
    HOVER_FIELD(radius, "m", 0.05, 10, "Radius of the capsule"),
    HOVER_FIELD(height, "m", 0.1, 50, "Height of the capsule; at least twice the radius"),
    HOVER_FIELD(mass, "kg", 0.1, 1e6, "Mass of the capsule"),
    HOVER_FIELD(gravity, "m/s^2", 0, 1e5, "The physics engine's gravity"),
    HOVER_FIELD(ride_height, "m", 0.01, 50, "Gap beneath the capsule"),
    HOVER_FIELD(crouch_ride_height, "m", 0.01, 50, "The gap when crouched"),
    HOVER_FIELD(ride_frequency, "Hz", 0, 1000, "Stiffness of the suspension"),
    HOVER_FIELD(ride_damping, "times critical", 0, 100, "Damping of the suspension"),
    HOVER_FIELD(max_slope_degrees, "degrees", 0, 85, "Steepest ground that can be stood on"),
    HOVER_FIELD(upright_frequency, "Hz", 0, 1000,
                "Stiffness of the spring that keeps the capsule upright"),
    HOVER_FIELD(upright_damping, "times critical", 0, 100, "Damping of that spring"),
    HOVER_FIELD(facing, "(movement, look or locked)", 0, 2, "What the character turns to face"),
    HOVER_FIELD(lean, "rad/g", 0, 1, "Tilt into an acceleration"),
    HOVER_FIELD(walk_speed, "m/s", 0, 1000, "Speed with the stick fully over"),
    HOVER_FIELD(sprint_speed, "m/s", 0, 1000, "Speed while sprint is held"),
    HOVER_FIELD(crouch_speed, "m/s", 0, 1000, "Speed while crouched"),
    HOVER_FIELD(acceleration, "m/s^2", 0, 1e9,
                "Rate of speeding up and slowing down on the ground"),
    HOVER_FIELD(air_acceleration, "m/s^2", 0, 1e9, "The same rate in the air"),
    HOVER_FIELD(max_force, "N", 0, 1e9, "Strongest force that moves the character"),
    HOVER_FIELD(rate_at_0, "times", 0, 100, "Multiplies the acceleration in a turn of 0 degrees"),
    HOVER_FIELD(rate_at_60, "times", 0, 100, "Multiplies the acceleration in a turn of 60 degrees"),
    HOVER_FIELD(rate_at_90, "times", 0, 100, "Multiplies the acceleration in a turn of 90 degrees"),
    HOVER_FIELD(rate_at_120, "times", 0, 100,
                "Multiplies the acceleration in a turn of 120 degrees"),
    HOVER_FIELD(rate_at_180, "times", 0, 100,
                "Multiplies the acceleration in a turn of 180 degrees"),
    HOVER_FIELD(force_at_0, "times", 0, 100, "Multiplies max_force in a turn of 0 degrees"),
    HOVER_FIELD(force_at_60, "times", 0, 100, "Multiplies max_force in a turn of 60 degrees"),
    HOVER_FIELD(force_at_90, "times", 0, 100, "Multiplies max_force in a turn of 90 degrees"),
    HOVER_FIELD(force_at_120, "times", 0, 100, "Multiplies max_force in a turn of 120 degrees"),
    HOVER_FIELD(force_at_180, "times", 0, 100, "Multiplies max_force in a turn of 180 degrees"),
    HOVER_FIELD(jump_speed, "m/s", 0, 1000, "Upward speed at take-off"),
    HOVER_FIELD(coyote_time, "s", 0, 10, "How long a jump still works after leaving the ground"),
    HOVER_FIELD(jump_buffer_time, "s", 0, 10, "How long a press waits for the ground"),
    GRAB_FIELDS(HOVER_FIELD),
    HOVER_FIELD(swim_speed, "m/s", 0, 100, "Speed in deep water"),
    HOVER_FIELD(bank_height, "m", 0, 50, "Highest bank above the water that is climbed"),
    HOVER_FIELD(up_turn_rate, "rad/s", 0, 1e4, "Rate of turning to a new gravity"),
};

#define FIELD_COUNT (sizeof FIELDS / sizeof *FIELDS)

_Static_assert(FIELD_COUNT * sizeof(double) == sizeof(TreadHoverTuning), "every field needs a row");

TreadHoverTuning tread_hover_default_tuning(void) {
    return (TreadHoverTuning){
        .radius = 0.4,
        .height = 1.4,
        .mass = 70,
        .gravity = 9.8,
        .ride_height = 0.4,
        .crouch_ride_height = 0.05,
        .ride_frequency = 5,
        .ride_damping = 1,
        .max_slope_degrees = 45,
        .upright_frequency = 1.5,
        .upright_damping = 1,
        .facing = TREAD_FACE_MOVEMENT,
        .lean = 0.08,
        .walk_speed = 5,
        .sprint_speed = 8,
        .crouch_speed = 2.5,
        .acceleration = 25,
        .air_acceleration = 10,
        .max_force = 2000,
        .rate_at_0 = 1,
        .rate_at_60 = 1,
        .rate_at_90 = 1,
        .rate_at_120 = 1.5,
        .rate_at_180 = 2,
        .force_at_0 = 1,
        .force_at_60 = 1,
        .force_at_90 = 1,
        .force_at_120 = 1.5,
        .force_at_180 = 2,
        .jump_speed = 4.5,
        .coyote_time = 0.12,
        .jump_buffer_time = 0.1,
        GRAB_DEFAULTS,
        .swim_speed = 2.5,
        .bank_height = 0.6,
        .up_turn_rate = 10,
    };
}

const TreadField *tread_hover_fields(size_t *count) {
    if (count != NULL) {
        *count = FIELD_COUNT;
    }
    return FIELDS;
}

TreadStatus tread_hover_check_tuning(const TreadHoverTuning *tuning) {
    REQUIRE(tuning);
    TRY(check_fields(tuning, FIELDS, FIELD_COUNT));
    if (tuning->height < 2 * tuning->radius) {
        return bad_value("hover.height must be at least twice hover.radius");
    }
    if (tuning->crouch_ride_height > tuning->ride_height) {
        return bad_value("hover.crouch_ride_height must not be more than hover.ride_height");
    }
    return is_whole(tuning->facing) ? success() : bad_value("hover.facing must be 0, 1 or 2");
}
