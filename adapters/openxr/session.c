/* A session's spaces, its events, and the state of each of its frames. */
#include "result.h"

#include <string.h>

static const XrPosef NO_OFFSET = {.orientation.w = 1};

static XrResult add_hand_space(const TreadOpenXr *xr, XrAction action, int hand, XrSpace *space) {
    const XrActionSpaceCreateInfo info = {XR_TYPE_ACTION_SPACE_CREATE_INFO, NULL, action,
                                          xr->hands[hand], NO_OFFSET};
    XrSpace created = XR_NULL_HANDLE; /* A failed call leaves its output undefined. */
    TRY_XR(xrCreateActionSpace(xr->session, &info, &created));
    *space = created;
    return XR_SUCCESS;
}

static XrResult add_hand_spaces(TreadOpenXr *xr) {
    for (int hand = 0; hand < 2; hand++) {
        TRY_XR(add_hand_space(xr, xr->grip, hand, &xr->grips[hand]));
        TRY_XR(add_hand_space(xr, xr->aim, hand, &xr->aims[hand]));
    }
    return XR_SUCCESS;
}

XrResult tread_openxr_join(TreadOpenXr *xr, XrSession session, XrSpace room,
                           XrReferenceSpaceType room_type) {
    if (xr == NULL || room == XR_NULL_HANDLE || room_type == XR_REFERENCE_SPACE_TYPE_VIEW) {
        return XR_ERROR_VALIDATION_FAILURE;
    }
    if (xr->action_set == XR_NULL_HANDLE || xr->session != XR_NULL_HANDLE) {
        return XR_ERROR_CALL_ORDER_INVALID;
    }
    const XrReferenceSpaceCreateInfo view = {XR_TYPE_REFERENCE_SPACE_CREATE_INFO, NULL,
                                             XR_REFERENCE_SPACE_TYPE_VIEW, NO_OFFSET};
    TreadOpenXr joined = *xr;
    joined.session = session;
    joined.room = room;
    joined.room_type = room_type;
    TRY_XR(xrCreateReferenceSpace(session, &view, &joined.head));
    const XrResult result = add_hand_spaces(&joined);
    if (XR_FAILED(result)) {
        tread_openxr_leave(&joined);
    }
    *xr = joined;
    return result;
}

static void destroy_space(XrSpace *space) {
    if (*space != XR_NULL_HANDLE) {
        xrDestroySpace(*space);
        *space = XR_NULL_HANDLE;
    }
}

void tread_openxr_leave(TreadOpenXr *xr) {
    if (xr == NULL) {
        return;
    }
    destroy_space(&xr->head);
    for (int hand = 0; hand < 2; hand++) {
        destroy_space(&xr->grips[hand]);
        destroy_space(&xr->aims[hand]);
    }
    xr->session = XR_NULL_HANDLE;
    xr->room = XR_NULL_HANDLE;
    xr->room_type = (XrReferenceSpaceType)0;
    xr->has_focus = false;
    xr->first_change = xr->last_change = 0;
}

static void record_space_change(TreadOpenXr *xr, XrTime announced) {
    /* A time of 0 would mean that no change is pending. */
    const XrTime time = announced > 0 ? announced : 1;
    xr->first_change = xr->first_change == 0 || time < xr->first_change ? time : xr->first_change;
    xr->last_change = time > xr->last_change ? time : xr->last_change;
}

void tread_openxr_handle_event(TreadOpenXr *xr, const XrEventDataBuffer *event) {
    if (xr == NULL || event == NULL) {
        return;
    }
    if (event->type == XR_TYPE_EVENT_DATA_SESSION_STATE_CHANGED) {
        XrEventDataSessionStateChanged changed;
        memcpy(&changed, event, sizeof changed);
        if (changed.session == xr->session) {
            xr->has_focus = changed.state == XR_SESSION_STATE_FOCUSED;
        }
    } else if (event->type == XR_TYPE_EVENT_DATA_REFERENCE_SPACE_CHANGE_PENDING) {
        XrEventDataReferenceSpaceChangePending pending;
        memcpy(&pending, event, sizeof pending);
        if (pending.session == xr->session && pending.referenceSpaceType == xr->room_type) {
            record_space_change(xr, pending.changeTime);
        }
    }
}

static bool has_all(XrSpaceLocationFlags flags, XrSpaceLocationFlags required) {
    return (flags & required) == required;
}

/* A pose may not be read without its valid bits, and is a guess without its tracked bits. */
static XrResult locate(const TreadOpenXr *xr, XrSpace space, XrTime time, TreadXrPose *part) {
    XrSpaceLocation location = {.type = XR_TYPE_SPACE_LOCATION};
    TRY_XR(xrLocateSpace(space, xr->room, time, &location));
    *part = (TreadXrPose){.tracking = TREAD_XR_LOST};
    if (has_all(location.locationFlags,
                XR_SPACE_LOCATION_POSITION_VALID_BIT | XR_SPACE_LOCATION_ORIENTATION_VALID_BIT)) {
        const XrVector3f p = location.pose.position;
        const XrQuaternionf q = location.pose.orientation;
        const bool is_tracked =
            has_all(location.locationFlags, XR_SPACE_LOCATION_POSITION_TRACKED_BIT |
                                                XR_SPACE_LOCATION_ORIENTATION_TRACKED_BIT);
        *part = (TreadXrPose){{{p.x, p.y, p.z}, {q.x, q.y, q.z, q.w}},
                              is_tracked ? TREAD_XR_TRACKED : TREAD_XR_INFERRED};
    }
    return XR_SUCCESS;
}

static XrActionStateGetInfo state_request(XrAction action, XrPath hand) {
    return (XrActionStateGetInfo){XR_TYPE_ACTION_STATE_GET_INFO, NULL, action, hand};
}

static XrResult locate_action(const TreadOpenXr *xr, XrActionStateGetInfo action, XrSpace space,
                              XrTime time, TreadXrPose *part) {
    XrActionStatePose state = {.type = XR_TYPE_ACTION_STATE_POSE};
    TRY_XR(xrGetActionStatePose(xr->session, &action, &state));
    *part = (TreadXrPose){.tracking = TREAD_XR_LOST};
    return state.isActive ? locate(xr, space, time, part) : XR_SUCCESS;
}

/* The rotation comes from the aim pose, since a grip pose's -Z runs up through the fist and points
 * badly. */
static XrResult read_hand(const TreadOpenXr *xr, int hand, XrTime time, TreadXrPose *part) {
    TreadXrPose aim;
    TRY_XR(
        locate_action(xr, state_request(xr->grip, xr->hands[hand]), xr->grips[hand], time, part));
    TRY_XR(locate_action(xr, state_request(xr->aim, xr->hands[hand]), xr->aims[hand], time, &aim));
    if (aim.tracking != TREAD_XR_LOST) {
        part->pose.rotation = aim.pose.rotation;
    }
    return XR_SUCCESS;
}

/* An inactive action, such as one with no binding, reads as zero. */
static XrResult read_stick(const TreadOpenXr *xr, XrAction action, XrVector2f *stick) {
    const XrActionStateGetInfo info = state_request(action, XR_NULL_PATH);
    XrActionStateVector2f state = {.type = XR_TYPE_ACTION_STATE_VECTOR2F};
    TRY_XR(xrGetActionStateVector2f(xr->session, &info, &state));
    *stick = state.isActive ? state.currentState : (XrVector2f){0, 0};
    return XR_SUCCESS;
}

static XrResult read_button(const TreadOpenXr *xr, XrAction action, XrPath hand,
                            TreadButton *button) {
    const XrActionStateGetInfo info = state_request(action, hand);
    XrActionStateBoolean state = {.type = XR_TYPE_ACTION_STATE_BOOLEAN};
    TRY_XR(xrGetActionStateBoolean(xr->session, &info, &state));
    tread_button_set(button, state.isActive && state.currentState);
    return XR_SUCCESS;
}

/* A change of reference space takes effect at its announced time, and not when its event arrives.
 * The recentre press is counted but not held, so the game can bind its own button to recentring
 * too. */
static void recentre_on_space_change(TreadOpenXr *xr, XrTime time, TreadButton *recentre) {
    if (xr->first_change != 0 && time >= xr->first_change) {
        TreadButton tap = {false, recentre->presses};
        tread_button_set(&tap, true);
        recentre->presses = tap.presses;
    }
    if (time >= xr->last_change) {
        xr->first_change = xr->last_change = 0;
    }
}

XrResult tread_openxr_read(TreadOpenXr *xr, XrTime time, TreadXrCommand *command) {
    if (xr == NULL || command == NULL) {
        return XR_ERROR_VALIDATION_FAILURE;
    }
    if (xr->session == XR_NULL_HANDLE) {
        return XR_ERROR_CALL_ORDER_INVALID;
    }
    TreadXrCommand next = *command;
    XrVector2f move;
    XrVector2f turn;
    TRY_XR(locate(xr, xr->head, time, &next.parts[TREAD_XR_HEAD]));
    TRY_XR(read_hand(xr, 0, time, &next.parts[TREAD_XR_LEFT_HAND]));
    TRY_XR(read_hand(xr, 1, time, &next.parts[TREAD_XR_RIGHT_HAND]));
    TRY_XR(read_stick(xr, xr->move_player, &move));
    TRY_XR(read_stick(xr, xr->turn_player, &turn));
    TRY_XR(read_button(xr, xr->jump, XR_NULL_PATH, &next.jump));
    TRY_XR(read_button(xr, xr->teleport, XR_NULL_PATH, &next.teleport));
    TRY_XR(read_button(xr, xr->hold, xr->hands[0], &next.grips[0]));
    TRY_XR(read_button(xr, xr->hold, xr->hands[1], &next.grips[1]));
    recentre_on_space_change(xr, time, &next.recentre);
    next.has_focus = xr->has_focus;
    next.forward = move.y;
    next.right = move.x;
    next.turn = turn.x;
    *command = next;
    return XR_SUCCESS;
}
