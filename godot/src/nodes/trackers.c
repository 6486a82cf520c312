#include "nodes/trackers.h"
#include "binding/convert.h"
#include "binding/godot.h"

/* The right stick starts to aim a teleport this far forward, and lets go below AIM_RELEASE. */
#define AIM_PRESS 0.7
#define AIM_RELEASE 0.3

/* A hand grips at this squeeze, and lets go below GRIP_RELEASE. */
#define GRIP_PRESS 0.6
#define GRIP_RELEASE 0.4

/* Returns a reference to release, or NULL. */
static Object *tracker_of(TreadXrPart part) {
    static const char *const NAMES[TREAD_XR_PARTS] = {"head", "left_hand", "right_hand"};
    Object *tracker = XRServer_get_tracker(NAMES[part]);
    if (!object_is(tracker, XRPositionalTracker_TAG)) {
        object_release(tracker);
        return NULL;
    }
    return tracker;
}

static TreadXrPose read_pose(Object *tracker) {
    TreadXrPose read = {.pose.rotation = NO_ROTATION, .tracking = TREAD_XR_LOST};
    Object *pose = XRPositionalTracker_get_pose(tracker, "aim");
    pose = pose != NULL ? pose : XRPositionalTracker_get_pose(tracker, "default");
    const int64_t confidence = pose != NULL && XRPose_get_has_tracking_data(pose)
                                   ? XRPose_get_tracking_confidence(pose)
                                   : XRPose_XR_TRACKING_CONFIDENCE_NONE;
    if (confidence != XRPose_XR_TRACKING_CONFIDENCE_NONE) {
        const Transform3D transform = XRPose_get_adjusted_transform(pose);
        read.pose = pose_of(&transform);
        read.tracking =
            confidence == XRPose_XR_TRACKING_CONFIDENCE_HIGH ? TREAD_XR_TRACKED : TREAD_XR_INFERRED;
    }
    object_release(pose);
    return read;
}

void read_tracked_poses(TreadXrCommand *command) {
    for (TreadXrPart part = TREAD_XR_HEAD; part < TREAD_XR_PARTS; part++) {
        Object *tracker = tracker_of(part);
        command->parts[part] =
            tracker != NULL ? read_pose(tracker) : (TreadXrPose){.tracking = TREAD_XR_LOST};
        object_release(tracker);
    }
}

typedef struct HandInput {
    Vector2 stick;
    double grip, button;
} HandInput;

static HandInput read_hand(TreadXrPart part) {
    HandInput input = {.grip = 0};
    Object *tracker = tracker_of(part);
    if (tracker != NULL) {
        take_value(XRPositionalTracker_get_input(tracker, "primary"), TYPE(VECTOR2), &input.stick);
        input.grip = take_number(XRPositionalTracker_get_input(tracker, "grip"));
        input.button = take_number(XRPositionalTracker_get_input(tracker, "ax_button"));
    }
    object_release(tracker);
    return input;
}

static void set_from_axis(TreadButton *button, double value, double press, double release) {
    tread_button_set(button, value >= (button->held ? release : press));
}

void read_tracked_input(TreadXrCommand *command) {
    const HandInput left = read_hand(TREAD_XR_LEFT_HAND);
    const HandInput right = read_hand(TREAD_XR_RIGHT_HAND);
    command->forward = left.stick.y;
    command->right = left.stick.x;
    set_from_axis(&command->teleport, right.stick.y, AIM_PRESS, AIM_RELEASE);
    command->turn = command->teleport.held ? 0 : right.stick.x;
    tread_button_set(&command->jump, right.button != 0);
    set_from_axis(&command->grips[0], left.grip, GRIP_PRESS, GRIP_RELEASE);
    set_from_axis(&command->grips[1], right.grip, GRIP_PRESS, GRIP_RELEASE);
}
