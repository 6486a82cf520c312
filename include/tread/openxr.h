/* Fills in a TreadXrCommand from OpenXR. This header belongs to the optional library tread::openxr.
 *
 * You keep the instance, the session and the frame loop. Attach and sync `action_set` along with
 * your own action sets. A call that fails leaves the TreadOpenXr unchanged, and returns the
 * runtime's error, or XR_ERROR_VALIDATION_FAILURE for a bad argument. */
#ifndef TREAD_OPENXR_H
#define TREAD_OPENXR_H

#include "xr.h"

#include <openxr/openxr.h>

/* Tread's OpenXR actions and spaces. Every member is read only. In each array of two, the left hand
 * comes first. */
typedef struct TreadOpenXr {
    XrInstance instance;               /* The game's instance, which is borrowed. */
    XrActionSet action_set;            /* The action set that holds all of Tread's actions. */
    XrAction grip, aim;                /* The pose actions, with a subaction path for each hand. */
    XrAction move_player, turn_player; /* The 2D actions of the move stick and the turn stick. */
    XrAction jump, teleport;           /* The boolean actions for jumping and teleporting. */
    XrPath hands[2];                   /* The subaction path of each hand. */

    XrSession session;                /* The game's session, or XR_NULL_HANDLE if none is joined. */
    XrSpace room;                     /* The game's reference space, in which poses are given. */
    XrReferenceSpaceType room_type;   /* The type of the reference space `room`. */
    XrSpace head, grips[2], aims[2];  /* The view space and the hands' action spaces. */
    bool has_focus;                   /* Whether the session last reported that it is focused. */
    XrTime first_change, last_change; /* Times of the first and last pending changes of the
                                       * reference space, in ns, or 0 for none. */
    XrAction hold; /* The boolean action for gripping, with a subaction path for each hand. */
} TreadOpenXr;

/* Makes Tread's action set, and suggests bindings for Oculus Touch, Valve Index, HTC Vive, Windows
 * Mixed Reality and the simple controller. */
TREAD_API XrResult tread_openxr_create(TreadOpenXr *xr, XrInstance instance);

/* Destroys Tread's actions and spaces. Call it before destroying the session or the instance. */
TREAD_API void tread_openxr_destroy(TreadOpenXr *xr);

/* Suggests your bindings for an interaction profile, together with Tread's. Use it in place of
 * xrSuggestInteractionProfileBindings, which would replace Tread's bindings. For a profile that
 * Tread does not know it adds no bindings, and you may bind Tread's actions yourself. */
TREAD_API XrResult tread_openxr_suggest(const TreadOpenXr *xr, const char *profile,
                                        const XrActionSuggestedBinding *bindings, uint32_t count);

/* Starts using a session. Call it once the session is made, before polling events. Poses will be
 * given in `room`, a reference space of type `room_type`, which must not be the view space. Gives
 * XR_ERROR_CALL_ORDER_INVALID if a session is joined already. */
TREAD_API XrResult tread_openxr_join(TreadOpenXr *xr, XrSession session, XrSpace room,
                                     XrReferenceSpaceType room_type);

/* Stops using the session, and keeps the actions, so that another session can be joined. Call it
 * before destroying the session. */
TREAD_API void tread_openxr_leave(TreadOpenXr *xr);

/* Tracks the session's focus and recentring. Pass it every event from xrPollEvent. */
TREAD_API void tread_openxr_handle_event(TreadOpenXr *xr, const XrEventDataBuffer *event);

/* Reads the poses, sticks and buttons into a command that you keep from frame to frame. Call it in
 * each frame after xrSyncActions, with the predicted display time. A hand has the position of its
 * grip pose and the rotation of its aim pose. Gives XR_ERROR_CALL_ORDER_INVALID if no session is
 * joined. */
TREAD_API XrResult tread_openxr_read(TreadOpenXr *xr, XrTime time, TreadXrCommand *command);

#endif
