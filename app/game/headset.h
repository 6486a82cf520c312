/* A simulated headset with two hand controllers, which a script or the keyboard moves. */
#ifndef TREAD_APP_GAME_HEADSET_H
#define TREAD_APP_GAME_HEADSET_H

#include <tread/script.h>

typedef struct Headset {
    TreadXrCommand command;
    TreadLook gaze; /* The head's yaw and pitch, relative to the room. */
    /* Whether each hand, left first, has a position of its own. Otherwise it hangs below the head.
     */
    bool is_placed[2];
} Headset;

/* Returns a headset that stands at the room's origin, is tracked and has the focus. */
Headset default_headset(void);

/* Call this after changing the head's position or the gaze. The hands point where the head
 * looks. */
void headset_update_poses(Headset *headset);

/* Returns false if the cue is not an input of the headset. */
bool headset_apply(Headset *headset, const TreadCue *cue);

/* Returns the cue that sets the X coordinate of the left (0) or the right (1) hand. The cues for Y
 * and Z follow it. */
static inline TreadCueKind hand_cue(int hand) {
    return hand == 0 ? TREAD_CUE_LEFT_HAND_X : TREAD_CUE_RIGHT_HAND_X;
}

/* Returns where a hand hangs when it has no position of its own, in the room. */
TreadVec3 resting_hand(const Headset *headset, int hand);

static inline TreadVec3 *hand_position(Headset *headset, int hand) {
    return &headset->command.parts[TREAD_XR_LEFT_HAND + hand].pose.position;
}

#endif
