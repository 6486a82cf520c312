/* The scripted runtime's instance, session, spaces and frames, and its entry point for the
 * loader. */
#include "runtime.h"

#include <math.h>

#define FRAME_NANOSECONDS 11111111
#define MAX_RECENTRINGS 4

struct XrInstance_T {
    char unused;
};

struct XrSession_T {
    XrSessionState state;
    bool is_running;
};

struct XrSpace_T {
    XrReferenceSpaceType type; /* The type of a reference space, or 0 for an action space. */
    XrAction action;
    XrPath hand;
};

Script script;

static struct {
    struct XrInstance_T instance;
    struct XrSession_T session;
    struct XrSpace_T spaces[64];
    XrEventDataBuffer events[16];
    XrEventDataReferenceSpaceChangePending recentrings[MAX_RECENTRINGS];
    size_t space_count, events_sent, events_taken, recentring_count;
    XrTime now;
} runtime;

bool has_focus(void) { return runtime.session.state == XR_SESSION_STATE_FOCUSED; }

static void send_event(const void *event, size_t size) {
    memcpy(&runtime.events[runtime.events_sent++ % COUNT_OF(runtime.events)], event, size);
}

static void enter_state(XrSessionState state) {
    const XrEventDataSessionStateChanged event = {XR_TYPE_EVENT_DATA_SESSION_STATE_CHANGED, NULL,
                                                  &runtime.session, state, runtime.now};
    runtime.session.state = state;
    send_event(&event, sizeof event);
}

static void set_focus(bool is_focused) {
    enter_state(is_focused ? XR_SESSION_STATE_FOCUSED : XR_SESSION_STATE_VISIBLE);
}

/* From `time` on, reference spaces of this type have their origin `x` metres farther along X. */
static void recentre_room(XrReferenceSpaceType type, XrTime time, float x) {
    XrEventDataReferenceSpaceChangePending *event =
        &runtime.recentrings[runtime.recentring_count++ % MAX_RECENTRINGS];
    *event =
        (XrEventDataReferenceSpaceChangePending){XR_TYPE_EVENT_DATA_REFERENCE_SPACE_CHANGE_PENDING,
                                                 NULL,
                                                 &runtime.session,
                                                 type,
                                                 time,
                                                 XR_TRUE,
                                                 {{0, 0, 0, 1}, {x, 0, 0}}};
    send_event(event, sizeof *event);
}

static Device device_at(float x, float y) {
    return (Device){{{0, 0, 0, 1}, {x, y, 0}}, ALL_LOCATION_BITS};
}

static XrResult list_extensions(const char *layer, uint32_t capacity, uint32_t *count,
                                XrExtensionProperties *extensions) {
    (void)layer;
    *count = 1;
    if (capacity > 0) {
        memcpy(extensions->extensionName, XR_MND_HEADLESS_EXTENSION_NAME,
               sizeof XR_MND_HEADLESS_EXTENSION_NAME);
        extensions->extensionVersion = XR_MND_headless_SPEC_VERSION;
    }
    return XR_SUCCESS;
}

static XrResult create_instance(const XrInstanceCreateInfo *info, XrInstance *instance) {
    (void)info;
    memset(&runtime, 0, sizeof runtime);
    runtime.now = FRAME_NANOSECONDS;
    reset_input();
    script = (Script){.profile = "/interaction_profiles/oculus/touch_controller",
                      .head = device_at(0.5F, 1.7F),
                      .grips = {device_at(0.3F, 1.2F), device_at(0.7F, 1.2F)},
                      .aims = {device_at(0.3F, 1.25F), device_at(0.7F, 1.25F)},
                      .controls = {{"/user/hand/left/input/thumbstick", {0, 1}}},
                      .set_focus = set_focus,
                      .recentre_room = recentre_room};
    *instance = &runtime.instance;
    return XR_SUCCESS;
}

static XrResult destroy_instance(XrInstance instance) {
    (void)instance;
    return XR_SUCCESS;
}

static XrResult get_system(XrInstance instance, const XrSystemGetInfo *info, XrSystemId *system) {
    (void)instance;
    *system = info->formFactor;
    return XR_SUCCESS;
}

static XrResult poll_event(XrInstance instance, XrEventDataBuffer *event) {
    (void)instance;
    RETURN_IF(runtime.events_taken == runtime.events_sent, XR_EVENT_UNAVAILABLE);
    *event = runtime.events[runtime.events_taken++ % COUNT_OF(runtime.events)];
    return XR_SUCCESS;
}

static XrResult create_session(XrInstance instance, const XrSessionCreateInfo *info,
                               XrSession *session) {
    (void)instance;
    (void)info;
    runtime.session = (struct XrSession_T){0};
    *session = &runtime.session;
    enter_state(XR_SESSION_STATE_IDLE);
    enter_state(XR_SESSION_STATE_READY);
    return XR_SUCCESS;
}

static XrResult destroy_session(XrSession session) {
    *session = (struct XrSession_T){0};
    detach_action_sets();
    return XR_SUCCESS;
}

static XrResult begin_session(XrSession session, const XrSessionBeginInfo *info) {
    (void)info;
    RETURN_IF(session->state != XR_SESSION_STATE_READY, XR_ERROR_SESSION_NOT_READY);
    session->is_running = true;
    enter_state(XR_SESSION_STATE_SYNCHRONIZED);
    enter_state(XR_SESSION_STATE_VISIBLE);
    enter_state(XR_SESSION_STATE_FOCUSED);
    return XR_SUCCESS;
}

static XrResult request_exit(XrSession session) {
    RETURN_IF(!session->is_running, XR_ERROR_SESSION_NOT_RUNNING);
    enter_state(XR_SESSION_STATE_VISIBLE);
    enter_state(XR_SESSION_STATE_SYNCHRONIZED);
    enter_state(XR_SESSION_STATE_STOPPING);
    return XR_SUCCESS;
}

static XrResult end_session(XrSession session) {
    RETURN_IF(session->state != XR_SESSION_STATE_STOPPING, XR_ERROR_SESSION_NOT_STOPPING);
    session->is_running = false;
    enter_state(XR_SESSION_STATE_IDLE);
    enter_state(XR_SESSION_STATE_EXITING);
    return XR_SUCCESS;
}

static XrResult wait_frame(XrSession session, const XrFrameWaitInfo *info, XrFrameState *frame) {
    (void)info;
    RETURN_IF(!session->is_running, XR_ERROR_SESSION_NOT_RUNNING);
    runtime.now += FRAME_NANOSECONDS;
    frame->predictedDisplayTime = runtime.now;
    frame->predictedDisplayPeriod = FRAME_NANOSECONDS;
    frame->shouldRender = XR_FALSE;
    return XR_SUCCESS;
}

static XrResult begin_frame(XrSession session, const XrFrameBeginInfo *info) {
    (void)info;
    return session->is_running ? XR_SUCCESS : XR_ERROR_SESSION_NOT_RUNNING;
}

static XrResult end_frame(XrSession session, const XrFrameEndInfo *info) {
    RETURN_IF(info->displayTime <= 0, XR_ERROR_TIME_INVALID);
    return session->is_running ? XR_SUCCESS : XR_ERROR_SESSION_NOT_RUNNING;
}

static XrResult add_space(struct XrSpace_T made, XrPosef offset, XrSpace *space) {
    MAY_FAIL();
    RETURN_IF(offset.orientation.w != 1, XR_ERROR_POSE_INVALID);
    RETURN_IF(runtime.space_count == COUNT_OF(runtime.spaces), XR_ERROR_LIMIT_REACHED);
    *space = &runtime.spaces[runtime.space_count++];
    **space = made;
    script.live_handles++;
    return XR_SUCCESS;
}

static XrResult create_reference_space(XrSession session, const XrReferenceSpaceCreateInfo *info,
                                       XrSpace *space) {
    (void)session;
    return add_space((struct XrSpace_T){.type = info->referenceSpaceType},
                     info->poseInReferenceSpace, space);
}

static XrResult create_action_space(XrSession session, const XrActionSpaceCreateInfo *info,
                                    XrSpace *space) {
    (void)session;
    const XrResult result = check_pose_action(info->action, info->subactionPath);
    RETURN_IF(XR_FAILED(result), result);
    return add_space((struct XrSpace_T){.action = info->action, .hand = info->subactionPath},
                     info->poseInActionSpace, space);
}

static XrResult destroy_space(XrSpace space) {
    (void)space;
    script.live_handles--;
    return XR_SUCCESS;
}

/* Any part of the pose without its valid bit is NaN, so that a test notices if the adapter reads
 * it. */
static XrResult locate_space(XrSpace space, XrSpace base, XrTime time, XrSpaceLocation *location) {
    MAY_FAIL();
    RETURN_IF(time <= 0, XR_ERROR_TIME_INVALID);
    const Device *device =
        space->action != NULL ? device_of(space->action, space->hand) : &script.head;
    location->locationFlags = device != NULL ? device->flags : 0;
    location->pose = (XrPosef){{NAN, NAN, NAN, NAN}, {NAN, NAN, NAN}};
    if (device != NULL && (device->flags & XR_SPACE_LOCATION_POSITION_VALID_BIT)) {
        location->pose.position = device->pose.position;
    }
    if (device != NULL && (device->flags & XR_SPACE_LOCATION_ORIENTATION_VALID_BIT)) {
        location->pose.orientation = device->pose.orientation;
    }
    for (size_t i = 0; i < MAX_RECENTRINGS; i++) {
        const XrEventDataReferenceSpaceChangePending *recentring = &runtime.recentrings[i];
        if (recentring->referenceSpaceType == base->type && time >= recentring->changeTime) {
            location->pose.position.x -= recentring->poseInPreviousSpace.position.x;
        }
    }
    return XR_SUCCESS;
}

static PFN_xrVoidFunction look_up(const Entry *entry, const char *name) {
    while (entry->name != NULL && strcmp(entry->name, name) != 0) {
        entry++;
    }
    return entry->function;
}

static XrResult find_function(XrInstance instance, const char *name, PFN_xrVoidFunction *function) {
    (void)instance;
    const Entry entries[] = {ENTRY(xrGetInstanceProcAddr, find_function),
                             ENTRY(xrEnumerateInstanceExtensionProperties, list_extensions),
                             ENTRY(xrCreateInstance, create_instance),
                             ENTRY(xrDestroyInstance, destroy_instance),
                             ENTRY(xrGetSystem, get_system),
                             ENTRY(xrPollEvent, poll_event),
                             ENTRY(xrCreateSession, create_session),
                             ENTRY(xrDestroySession, destroy_session),
                             ENTRY(xrBeginSession, begin_session),
                             ENTRY(xrRequestExitSession, request_exit),
                             ENTRY(xrEndSession, end_session),
                             ENTRY(xrWaitFrame, wait_frame),
                             ENTRY(xrBeginFrame, begin_frame),
                             ENTRY(xrEndFrame, end_frame),
                             ENTRY(xrCreateReferenceSpace, create_reference_space),
                             ENTRY(xrCreateActionSpace, create_action_space),
                             ENTRY(xrDestroySpace, destroy_space),
                             ENTRY(xrLocateSpace, locate_space),
                             {NULL, NULL}};
    *function =
        look_up(entries, name) != NULL ? look_up(entries, name) : look_up(INPUT_ENTRIES, name);
    return *function != NULL ? XR_SUCCESS : XR_ERROR_FUNCTION_UNSUPPORTED;
}

/* This struct mirrors the loader's XrNegotiateRuntimeRequest, which older OpenXR headers leave
 * out. */
typedef struct RuntimeRequest {
    int type;
    uint32_t version;
    size_t size;
    uint32_t interface_version;
    XrVersion api_version;
    PFN_xrGetInstanceProcAddr find_function;
} RuntimeRequest;

XrResult xrNegotiateLoaderRuntimeInterface(const void *loader, RuntimeRequest *request);

XrResult xrNegotiateLoaderRuntimeInterface(const void *loader, RuntimeRequest *request) {
    (void)loader;
    RETURN_IF(request->size != sizeof *request, XR_ERROR_INITIALIZATION_FAILED);
    request->interface_version = 1;
    request->api_version = XR_MAKE_VERSION(1, 0, 0);
    request->find_function = find_function;
    return XR_SUCCESS;
}
