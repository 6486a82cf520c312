/* Checks the API of release 0.1.0's tread/openxr.h. */
#include "types.h"

#include <tread/openxr.h>

FIELD(TreadOpenXr, instance, XrInstance);
FIELD(TreadOpenXr, action_set, XrActionSet);
FIELD(TreadOpenXr, grip, XrAction);
FIELD(TreadOpenXr, aim, XrAction);
FIELD(TreadOpenXr, move_player, XrAction);
FIELD(TreadOpenXr, turn_player, XrAction);
FIELD(TreadOpenXr, jump, XrAction);
FIELD(TreadOpenXr, teleport, XrAction);
FIELD(TreadOpenXr, hands, XrPath *);
FIELD(TreadOpenXr, session, XrSession);
FIELD(TreadOpenXr, room, XrSpace);
FIELD(TreadOpenXr, room_type, XrReferenceSpaceType);
FIELD(TreadOpenXr, head, XrSpace);
FIELD(TreadOpenXr, grips, XrSpace *);
FIELD(TreadOpenXr, aims, XrSpace *);
FIELD(TreadOpenXr, has_focus, bool);
FIELD(TreadOpenXr, first_change, XrTime);
FIELD(TreadOpenXr, last_change, XrTime);
FUNCTION(tread_openxr_create, XrResult (*)(TreadOpenXr *xr, XrInstance instance));
FUNCTION(tread_openxr_destroy, void (*)(TreadOpenXr *xr));
FUNCTION(tread_openxr_suggest,
         XrResult (*)(const TreadOpenXr *xr, const char *profile,
                      const XrActionSuggestedBinding *bindings, uint32_t count));
FUNCTION(tread_openxr_join, XrResult (*)(TreadOpenXr *xr, XrSession session, XrSpace room,
                                         XrReferenceSpaceType room_type));
FUNCTION(tread_openxr_leave, void (*)(TreadOpenXr *xr));
FUNCTION(tread_openxr_handle_event, void (*)(TreadOpenXr *xr, const XrEventDataBuffer *event));
FUNCTION(tread_openxr_read, XrResult (*)(TreadOpenXr *xr, XrTime time, TreadXrCommand *command));
