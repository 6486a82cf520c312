/* Makes a TreadXrCommand from OpenXR. In the optional library tread::openxr.
 *
 * The instance, the session and the frame loop stay yours. Attach and sync `action_set` along with
 * your own sets. A call that fails changes nothing here, and returns the runtime's error. */
#ifndef TREAD_OPENXR_H
#define TREAD_OPENXR_H

#include "xr.h"

#include <openxr/openxr.h>

/* Read only. Each pair is the left hand's and then the right's. */
typedef struct TreadOpenXr {
    XrInstance instance;               /* yours */
    XrActionSet action_set;            /* holds the actions below */
    XrAction grip, aim;                /* poses, with a subaction path for each hand */
    XrAction move_player, turn_player; /* 2D */
    XrAction jump, teleport;           /* boolean */
    XrPath hands[2];                   /* the subaction paths */

    XrSession session;                /* yours; XR_NULL_HANDLE until it is joined */
    XrSpace room;                     /* yours */
    XrReferenceSpaceType room_type;   /* of that space */
    XrSpace head, grips[2], aims[2];  /* made on joining */
    bool has_focus;                   /* as the session last reported */
    XrTime first_change, last_change; /* of the room, still to come; 0 for none */
} TreadOpenXr;

/* Makes the actions, and suggests bindings for Oculus Touch, Valve Index, HTC Vive, Windows Mixed
 * Reality and the simple controller. */
TREAD_API XrResult tread_openxr_create(TreadOpenXr *xr, XrInstance instance);

/* Call it before destroying the session or the instance. */
TREAD_API void tread_openxr_destroy(TreadOpenXr *xr);

/* A suggestion replaces the last one for its profile, so make yours through this, which adds
 * Tread's. For any other profile it adds none, and you may bind Tread's actions yourself. */
TREAD_API XrResult tread_openxr_suggest(const TreadOpenXr *xr, const char *profile,
                                        const XrActionSuggestedBinding *bindings, uint32_t count);

/* Call it once the session is made, before polling its events. Poses will be given in `room`, a
 * reference space of `room_type`. */
TREAD_API XrResult tread_openxr_join(TreadOpenXr *xr, XrSession session, XrSpace room,
                                     XrReferenceSpaceType room_type);

/* Call it before destroying the session, if another is to be joined. */
TREAD_API void tread_openxr_leave(TreadOpenXr *xr);

/* Pass on every event. */
TREAD_API void tread_openxr_handle_event(TreadOpenXr *xr, const XrEventDataBuffer *event);

/* Call it in each frame after xrSyncActions, with the predicted display time and a command that
 * you keep from frame to frame. A hand is where its grip is, and points as its aim does. */
TREAD_API XrResult tread_openxr_read(TreadOpenXr *xr, XrTime time, TreadXrCommand *command);

#endif
