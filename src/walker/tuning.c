#include "base/fields.h"
#include "moves/grab.h"
#include "walker/move_table.h"

#include <tread/walker.h>

/* Each row takes its field's place in the struct, whichever move it comes from. */
#define WALKER_FIELD(name, ...)                                                                    \
    [offsetof(TreadWalkerTuning, name) / sizeof(double)] =                                         \
        FIELD(TreadWalkerTuning, "walker", name, __VA_ARGS__)
#define MOVE_FIELDS(name, NAME) NAME##_FIELDS(WALKER_FIELD)
#define MOVE_DEFAULTS(name, NAME) NAME##_DEFAULTS

static const TreadField FIELDS[] = {
    WALKER_FIELD(radius, "m", 0.05, 10, "Radius of the capsule"),
    WALKER_FIELD(height, "m", 0.1, 50, "Height when standing; at least twice the radius"),
    WALKER_FIELD(gravity, "m/s^2", 0, 1e5, "Pull against the up direction"),
    WALKER_FIELD(step_height, "m", 0, 50, "Highest step that is walked up"),
    WALKER_FIELD(max_slope_degrees, "degrees", 0, 85, "Steepest ground that can be stood on"),
    WALKER_FIELD(up_turn_rate, "rad/s", 0, 1e4, "Rate of turning to a new gravity"),
    WALKER_FIELD(mass, "kg", 0.1, 1e6,
                 "Mass that sets the weight on bodies underfoot, and who shoves whom"),
    WALKER_FIELD(stand_on_characters, "(off or on)", 0, 1, "Stand on a character's head"),
    WALKER_FIELD(push_force, "N", 0, 1e9, "Hardest push on a dynamic body"),
    WALKER_FIELD(flat_foot, "(off or on)", 0, 1, "Keep the height on a ledge"),
    WALKER_FIELD(turn_with_ground, "(off or on)", 0, 1, "Turn the view with a platform"),
    WALKER_FIELD(lift_throw, "of the speed", 0, 1,
                 "Upward speed kept when an elevator stops or turns back"),
    GRAB_FIELDS(WALKER_FIELD),
    WALKER_MOVES(MOVE_FIELDS)};

#define FIELD_COUNT (sizeof FIELDS / sizeof *FIELDS)

_Static_assert(FIELD_COUNT * sizeof(double) == sizeof(TreadWalkerTuning),
               "every field needs a row");

TreadWalkerTuning tread_walker_default_tuning(void) {
    return (TreadWalkerTuning){.radius = 0.4,
                               .height = 1.8,
                               .gravity = 9.8,
                               .step_height = 0.35,
                               .max_slope_degrees = 45,
                               .up_turn_rate = 10,
                               .mass = 70,
                               .push_force = 1500,
                               GRAB_DEFAULTS,
                               WALKER_MOVES(MOVE_DEFAULTS)};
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
    if (!is_whole(tuning->face_movement) || !is_whole(tuning->crouch_tuck) ||
        !is_whole(tuning->stand_on_characters)) {
        return bad_value("walker.face_movement, walker.crouch_tuck and walker.stand_on_characters "
                         "must each be 0 or 1");
    }
    if (!is_whole(tuning->fly)) {
        return bad_value("walker.fly must be 0, 1 or 2");
    }
    return success();
}
