#include "game/headset.h"

#include <tread/vector.h>

#define STANDING_EYE_HEIGHT 1.7

/* Offsets of resting hands from the eyes, in m. They stay within the capsule, so no wall can come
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

TreadVec3 resting_hand(const Headset *headset, int hand) {
    const TreadQuat yaw_rotation = tread_look_rotation((TreadLook){headset->gaze.yaw, 0});
    const TreadVec3 offset = {hand == 0 ? -HAND_RIGHT : HAND_RIGHT, -HAND_BELOW, -HAND_AHEAD};
    return tread_add(headset->command.parts[TREAD_XR_HEAD].pose.position,
                     tread_rotate(yaw_rotation, offset));
}

void headset_update_poses(Headset *headset) {
    TreadXrPose *head = &headset->command.parts[TREAD_XR_HEAD];
    head->pose.rotation = tread_look_rotation(headset->gaze);
    for (int hand = 0; hand < 2; hand++) {
        const TreadVec3 position =
            headset->is_placed[hand] ? *hand_position(headset, hand) : resting_hand(headset, hand);
        headset->command.parts[TREAD_XR_LEFT_HAND + hand] =
            (TreadXrPose){{position, head->pose.rotation}, head->tracking};
    }
}

bool headset_apply(Headset *headset, const TreadCue *cue) {
    const bool is_rest = cue->kind == TREAD_CUE_REST_HANDS;
    const bool is_taken = tread_cue_to_xr(cue, &headset->command, &headset->gaze);
    for (int hand = 0; hand < 2; hand++) {
        headset->is_placed[hand] |= cue->kind >= hand_cue(hand) && cue->kind < hand_cue(hand) + 3;
        headset->is_placed[hand] &= !is_rest || cue->value == 0;
    }
    headset_update_poses(headset);
    return is_taken;
}
