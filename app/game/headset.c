#include "game/headset.h"

#include <tread/vector.h>

#define STANDING_EYE_HEIGHT 1.7

/* Offsets of the hands from the eyes, in m. The hands stay within the capsule, so no wall can come
 * between them and the head. */
#define HAND_RIGHT 0.12
#define HAND_AHEAD 0.12
#define HAND_BELOW 0.3

Headset default_headset(void) {
    Headset headset = {.command.has_focus = true};
    headset.command.parts[TREAD_XR_HEAD] =
        (TreadXrPose){.pose.position.y = STANDING_EYE_HEIGHT, .tracking = TREAD_XR_TRACKED};
    headset_update_poses(&headset);
    return headset;
}

static TreadXrPose hand_of(const Headset *headset, double right) {
    const TreadQuat yaw_rotation = tread_look_rotation((TreadLook){headset->gaze.yaw, 0});
    TreadXrPose hand = headset->command.parts[TREAD_XR_HEAD];
    hand.pose.position =
        tread_add(hand.pose.position,
                  tread_rotate(yaw_rotation, tread_vec3(right, -HAND_BELOW, -HAND_AHEAD)));
    return hand;
}

void headset_update_poses(Headset *headset) {
    TreadXrPose *parts = headset->command.parts;
    parts[TREAD_XR_HEAD].pose.rotation = tread_look_rotation(headset->gaze);
    parts[TREAD_XR_LEFT_HAND] = hand_of(headset, -HAND_RIGHT);
    parts[TREAD_XR_RIGHT_HAND] = hand_of(headset, HAND_RIGHT);
}
