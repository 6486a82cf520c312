#include "base/fields.h"

#include <tread/xr.h>

#define XR_FIELD(...) FIELD(TreadXrTuning, "xr", __VA_ARGS__)

static const TreadField FIELDS[] = {
    XR_FIELD(radius, "m", 0.05, 10, "Radius of the capsule"),
    XR_FIELD(height, "m", 0.1, 50, "Height of the capsule, unless it follows the head"),
    XR_FIELD(follow_head, "(off or on)", 0, 1, "Make the capsule as tall as the eyes are high"),
    XR_FIELD(step_height, "m", 0, 50, "Highest step that is walked up"),
    XR_FIELD(max_slope_degrees, "degrees", 0, 85, "Steepest ground that can be stood on"),
    XR_FIELD(gravity, "m/s^2", 0, 1e5, "Pull against the up direction"),
    XR_FIELD(terminal_speed, "m/s", 0, 1000, "Fastest fall"),
    XR_FIELD(walk_speed, "m/s", 0, 1000, "Speed with the stick fully over"),
    XR_FIELD(dead_zone, "of a stick", 0, 0.9, "A stick no farther over than this does nothing"),
    XR_FIELD(move_by, "(head, left or right)", 0, 2,
             "Forward is where this points: 0 the head, 1 the left hand, 2 the right"),
    XR_FIELD(jump_speed, "m/s", 0, 1000, "Upward speed at take-off; 0 for no jump"),
    XR_FIELD(coyote_time, "s", 0, 10, "How long a jump still works after leaving the ground"),
    XR_FIELD(jump_buffer_time, "s", 0, 10, "How long a press waits for the ground"),
    XR_FIELD(snap_degrees, "degrees", 0, 180, "Angle of one snap turn"),
    XR_FIELD(snap_repeat_time, "s", 0, 10, "Wait between snaps of a held stick; 0 for only one"),
    XR_FIELD(snap_press, "of a stick", 0.01, 1, "A stick this far over snaps"),
    XR_FIELD(snap_release, "of a stick", 0, 1, "A stick this near the middle is armed again"),
    XR_FIELD(smooth_turn_degrees, "degrees/s", 0, 3600, "Rate of smooth turning; 0 for snap turns"),
    XR_FIELD(turn_with_ground, "(off or on)", 0, 1, "Turn the room with a platform"),
    XR_FIELD(teleport_range, "m", 0, 1000, "Reach of the arc over flat ground; 0 for no teleport"),
    XR_FIELD(teleport_by, "(head, left or right)", 0, 2,
             "What aims the arc: 0 the head, 1 the left hand, 2 the right"),
    XR_FIELD(needs_head, "(off or on)", 0, 1, "Halt unless the head is tracked"),
    XR_FIELD(needs_left_hand, "(off or on)", 0, 1, "Halt while the left hand is lost"),
    XR_FIELD(needs_right_hand, "(off or on)", 0, 1, "Halt while the right hand is lost"),
    XR_FIELD(eye_height, "m", 0.1, 50, "Height at which calibration puts the eyes"),
    XR_FIELD(seated, "(off or on)", 0, 1, "Calibrate at the start and on each recentring"),
    XR_FIELD(lean_limit, "m", 0.1, 10, "Farthest that the head may be from over the body"),
    XR_FIELD(fade_start, "m", 0.01, 10, "The view begins to fade this near a surface"),
    XR_FIELD(fade_full, "m", 0.001, 10, "The view is black this near a surface"),
    XR_FIELD(blink_time, "s", 0, 10, "How long the view fades back in after a teleport"),
    XR_FIELD(vignette_strength, "of the most", 0, 1, "Vignette at full speed; 0 for none"),
    XR_FIELD(vignette_time, "s", 0.001, 10, "How long the vignette takes to close or to open"),
    XR_FIELD(step_rate, "1/s", 0.1, 1000, "Rate at which the view follows a step"),
    XR_FIELD(grip_reach, "m", 0, 1, "A hand this near a climbable body can grip it; 0 for never"),
    XR_FIELD(fling_speed, "m/s", 0, 100, "Highest speed that is kept on letting go"),
    XR_FIELD(climb_speed, "m/s", 0.01, 100, "Speed on a ladder, and onto a ledge"),
    XR_FIELD(swim_speed, "m/s", 0, 100, "Speed in deep water"),
    XR_FIELD(bank_height, "m", 0, 50, "Highest bank above the water that is climbed"),
    XR_FIELD(up_turn_rate, "rad/s", 0, 1e4, "Rate of turning to a new gravity"),
    XR_FIELD(mass, "kg", 0.1, 1e6, "Mass that sets the weight on bodies, and who shoves whom"),
    XR_FIELD(push_force, "N", 0, 1e9, "Hardest push on a dynamic body"),
};

#define FIELD_COUNT (sizeof FIELDS / sizeof *FIELDS)

_Static_assert(FIELD_COUNT * sizeof(double) == sizeof(TreadXrTuning), "every field needs a row");

TreadXrTuning tread_xr_default_tuning(void) {
    return (TreadXrTuning){
        .radius = 0.2,
        .height = 1.8,
        .follow_head = 1,
        .step_height = 0.35,
        .max_slope_degrees = 45,
        .gravity = 9.8,
        .terminal_speed = 50,
        .walk_speed = 2,
        .dead_zone = 0.2,
        .move_by = TREAD_XR_HEAD,
        .coyote_time = 0.12,
        .jump_buffer_time = 0.1,
        .snap_degrees = 30,
        .snap_press = 0.75,
        .snap_release = 0.25,
        .teleport_range = 8,
        .teleport_by = TREAD_XR_RIGHT_HAND,
        .needs_head = 1,
        .needs_left_hand = 1,
        .needs_right_hand = 1,
        .eye_height = 1.7,
        .lean_limit = 0.6,
        .fade_start = 0.1,
        .fade_full = 0.05,
        .blink_time = 0.15,
        .vignette_strength = 0.4,
        .vignette_time = 0.2,
        .step_rate = 10,
        .grip_reach = 0.1,
        .fling_speed = 5,
        .climb_speed = 1.5,
        .swim_speed = 1.5,
        .bank_height = 0.6,
        .up_turn_rate = 3,
        .mass = 70,
        .push_force = 1500,
    };
}

const TreadField *tread_xr_fields(size_t *count) {
    if (count != NULL) {
        *count = FIELD_COUNT;
    }
    return FIELDS;
}

#define REQUIRE_WHOLE(name)                                                                        \
    TRY(is_whole(tuning->name) ? success() : bad_value("xr." #name " must be a whole number"))

static TreadStatus check_choices(const TreadXrTuning *tuning) {
    REQUIRE_WHOLE(follow_head);
    REQUIRE_WHOLE(move_by);
    REQUIRE_WHOLE(turn_with_ground);
    REQUIRE_WHOLE(teleport_by);
    REQUIRE_WHOLE(needs_head);
    REQUIRE_WHOLE(needs_left_hand);
    REQUIRE_WHOLE(needs_right_hand);
    REQUIRE_WHOLE(seated);
    return success();
}

TreadStatus tread_xr_check_tuning(const TreadXrTuning *tuning) {
    REQUIRE(tuning);
    TRY(check_fields(tuning, FIELDS, FIELD_COUNT));
    if (tuning->height < 2 * tuning->radius) {
        return bad_value("xr.height must be at least twice xr.radius");
    }
    if (tuning->snap_release >= tuning->snap_press) {
        return bad_value("xr.snap_release must be less than xr.snap_press");
    }
    if (tuning->fade_full >= tuning->fade_start) {
        return bad_value("xr.fade_full must be less than xr.fade_start");
    }
    if (tuning->fade_start > min_d(tuning->radius, tuning->lean_limit)) {
        return bad_value("xr.fade_start must not be more than xr.radius or xr.lean_limit");
    }
    return check_choices(tuning);
}
