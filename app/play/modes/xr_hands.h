/* The simulated headset's hands. A grip key reaches out where the head looks and closes the hand,
 * and the move stick then pulls. */
#ifndef TREAD_APP_PLAY_MODES_XR_HANDS_H
#define TREAD_APP_PLAY_MODES_XR_HANDS_H

#include "play/session/session.h"

/* A hand reaches this far from the eyes, in m. */
#define ARM_LENGTH 0.8

static inline const char *grip_action(int hand) { return hand == 0 ? "left_grip" : "right_grip"; }

/* Moves, closes and opens the hands of the session's current headset, once a frame. */
void move_hands(Session *session);

/* Sends the changes of the hands since they were last sent, as cues. */
void cue_hands(Game *game, const Headset *before, const Headset *now);

#endif
