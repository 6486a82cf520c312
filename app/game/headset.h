/* A stand-in for a headset and its two controllers, worked by a script or by keys. */
#ifndef TREAD_APP_GAME_HEADSET_H
#define TREAD_APP_GAME_HEADSET_H

#include <tread/script.h>

typedef struct Headset {
    TreadXrCommand command;
    TreadLook gaze; /* in the room */
} Headset;

/* Standing at the room's origin, tracked and with focus. */
Headset default_headset(void);

/* Call after changing the head or the gaze. The hands point where the head looks. */
void headset_update_poses(Headset *headset);

#endif
