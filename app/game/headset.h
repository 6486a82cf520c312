/* A simulated headset with two hand controllers, which a script or the keyboard moves. */
#ifndef TREAD_APP_GAME_HEADSET_H
#define TREAD_APP_GAME_HEADSET_H

#include <tread/script.h>

typedef struct Headset {
    TreadXrCommand command;
    TreadLook gaze; /* The head's yaw and pitch, relative to the room. */
} Headset;

/* Returns a headset that stands at the room's origin, is tracked and has the focus. */
Headset default_headset(void);

/* Call this after changing the head's position or the gaze. The hands point where the head
 * looks. */
void headset_update_poses(Headset *headset);

#endif
