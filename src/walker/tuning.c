#include "base/fields.h"
#include "moves/grab.h"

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
    WALKER_FIELD(terminal_speed, "m/s", 0, 1000, "Fastest fall"),
    WALKER_FIELD(fall_gravity, "times", 0, 100, "Multiplies gravity on the way down"),
    WALKER_FIELD(climb_speed, "m/s", 0.01, 100, "Speed on a ladder, and onto a ledge"),
    WALKER_FIELD(swim_speed, "m/s", 0, 100, "Speed in deep water"),
    WALKER_FIELD(bank_height, "m", 0, 50, "Highest bank above the water that is climbed"),
    WALKER_FIELD(up_turn_rate, "rad/s", 0, 1e4, "Rate of turning to a new gravity"),
    WALKER_FIELD(dash_time, "s", 0.01, 10, "How long a dash takes"),
    WALKER_FIELD(dash_cooldown, "s", 0, 1000, "Wait between dashes"),
    WALKER_FIELD(stop_speed, "m/s", 0, 1000, "Speed below which friction no longer weakens"),
    WALKER_FIELD(mass, "kg", 0.1, 1e6, "What it weighs on loose bodies with"),
    WALKER_FIELD(push_force, "N", 0, 1e9, "Hardest push on a loose body"),
    GRAB_FIELDS(WALKER_FIELD),
    WALKER_FIELD(jump_cut, "of the speed", 0, 1, "What letting go of jump takes from the rise"),
    WALKER_FIELD(air_jumps, "jumps", 0, 1000, "Extra jumps in the air"),
    WALKER_FIELD(dash_distance, "m", 0, 100, "Length of a dash; 0 for none"),
    WALKER_FIELD(mantle_reach, "m", 0, 50,
                 "Highest ledge above the feet that is climbed from the air; 0 for none"),
    WALKER_FIELD(friction, "1/s", 0, 100, "Ground friction as in Quake; 0 for a constant rate"),
    WALKER_FIELD(strafe_speed, "m/s", 0, 1000,
                 "Air strafing as in Quake adds speed up to this; 0 for a constant rate"),
    WALKER_FIELD(flat_foot, "(off or on)", 0, 1, "Keep the height on a ledge"),
    WALKER_FIELD(turn_with_ground, "(off or on)", 0, 1, "Turn the view with a platform"),
    WALKER_FIELD(lift_throw, "of the speed", 0, 1, "What is kept when a lift stops or turns back"),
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
        .terminal_speed = 1000,
        .fall_gravity = 1,
        .climb_speed = 2.5,
        .swim_speed = 2.5,
        .bank_height = 0.6,
        .up_turn_rate = 10,
        .dash_time = 0.2,
        .dash_cooldown = 0.4,
        .stop_speed = 2.5,
        .mass = 70,
        .push_force = 1500,
        GRAB_DEFAULTS,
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
    if (!is_whole(tuning->air_jumps)) {
        return bad_value("walker.air_jumps must be a whole number");
    }
    if (!is_whole(tuning->flat_foot) || !is_whole(tuning->turn_with_ground)) {
        return bad_value("walker.flat_foot and walker.turn_with_ground must each be 0 or 1");
    }
    return success();
}
