#include "host.h"
#include "support/program/program.h"

#include <dlfcn.h>
#include <stdio.h>

#define MAX_LAYERS 32

/* The log is in the scratch folder, so that tests which run side by side each have their own. */
#define VALIDATION_LOG "validation.log"

/* The loader allows one instance at a time, so a test destroys any instance that a failed test
 * left. */
static XrInstance open_instance;

/* Loader 1.0.20 leaks its record of each instance, even in a program that only creates and destroys
 * an instance. LeakSanitizer looks for a function of this name. */
/* NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp) */
const char *__lsan_default_suppressions(void);
const char *__lsan_default_suppressions(void) { return "leak:libopenxr_loader\n"; }
/* NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp) */

const char *take_validation_log(void) {
    static char text[2048];
    FILE *file = fopen(VALIDATION_LOG, "r");
    text[file != NULL ? fread(text, 1, sizeof text - 1, file) : 0] = 0;
    if (file != NULL) {
        fclose(file);
        remove(VALIDATION_LOG);
    }
    return text;
}

static bool has_validation_layer(void) {
    XrApiLayerProperties layers[MAX_LAYERS];
    uint32_t count = 0;
    for (size_t i = 0; i < MAX_LAYERS; i++) {
        layers[i] = (XrApiLayerProperties){.type = XR_TYPE_API_LAYER_PROPERTIES};
    }
    assert_xr(xrEnumerateApiLayerProperties(MAX_LAYERS, &count, layers));
    for (uint32_t i = 0; i < count; i++) {
        if (strcmp(layers[i].layerName, VALIDATION_LAYER) == 0) {
            return true;
        }
    }
    return false;
}

void set_host_environment(void) {
    if (!has_validation_layer()) {
        skip_test("OpenXR's core validation layer is not installed");
    }
    setenv("XR_RUNTIME_JSON", RUNTIME_MANIFEST, 1);
    setenv("XR_ENABLE_API_LAYERS", VALIDATION_LAYER, 1);
    setenv("XR_CORE_VALIDATION_EXPORT_TYPE", "text", 1);
    setenv("XR_CORE_VALIDATION_FILE_NAME", VALIDATION_LOG, 1);
    write_text(VALIDATION_LOG, "");
}

void host_open(Host *host) {
    const char *const extensions[] = {XR_MND_HEADLESS_EXTENSION_NAME};
    const XrInstanceCreateInfo info = {
        .type = XR_TYPE_INSTANCE_CREATE_INFO,
        .applicationInfo = {.applicationName = "tests", .apiVersion = XR_MAKE_VERSION(1, 0, 0)},
        .enabledExtensionCount = COUNT_OF(extensions),
        .enabledExtensionNames = extensions};
    if (open_instance != XR_NULL_HANDLE) {
        xrDestroyInstance(open_instance);
    }
    set_host_environment();
    *host = (Host){.runtime = dlopen(RUNTIME_LIBRARY, RTLD_NOW)};
    assert_that(host->runtime != NULL);
    host->script = dlsym(host->runtime, "script");
    assert_xr(xrCreateInstance(&info, &host->instance));
    open_instance = host->instance;
}

void host_open_session(Host *host) {
    const XrSystemGetInfo system = {XR_TYPE_SYSTEM_GET_INFO, NULL,
                                    XR_FORM_FACTOR_HEAD_MOUNTED_DISPLAY};
    const XrReferenceSpaceCreateInfo room = {.type = XR_TYPE_REFERENCE_SPACE_CREATE_INFO,
                                             .referenceSpaceType = XR_REFERENCE_SPACE_TYPE_STAGE,
                                             .poseInReferenceSpace.orientation.w = 1};
    XrSessionCreateInfo session = {.type = XR_TYPE_SESSION_CREATE_INFO};
    assert_xr(xrGetSystem(host->instance, &system, &session.systemId));
    assert_xr(xrCreateSession(host->instance, &session, &host->session));
    assert_xr(xrCreateReferenceSpace(host->session, &room, &host->room));
    /* The room's space belongs to the game, so it does not count among Tread's handles. */
    host->script->live_handles--;
}

void host_start(Host *host) {
    if (host->xr.action_set == XR_NULL_HANDLE) {
        assert_xr(tread_openxr_create(&host->xr, host->instance));
    }
    if (host->session == XR_NULL_HANDLE) {
        host_open_session(host);
    }
    const XrActionSet sets[] = {host->xr.action_set, host->own_set};
    const XrSessionActionSetsAttachInfo attach = {XR_TYPE_SESSION_ACTION_SETS_ATTACH_INFO, NULL,
                                                  host->own_set != XR_NULL_HANDLE ? 2 : 1, sets};
    const XrSessionBeginInfo begin = {XR_TYPE_SESSION_BEGIN_INFO, NULL,
                                      XR_VIEW_CONFIGURATION_TYPE_PRIMARY_STEREO};
    assert_xr(
        tread_openxr_join(&host->xr, host->session, host->room, XR_REFERENCE_SPACE_TYPE_STAGE));
    assert_xr(xrAttachSessionActionSets(host->session, &attach));
    assert_xr(xrBeginSession(host->session, &begin));
}

void host_sync(Host *host, uint32_t set_count) {
    XrEventDataBuffer event = {.type = XR_TYPE_EVENT_DATA_BUFFER};
    while (xrPollEvent(host->instance, &event) == XR_SUCCESS) {
        tread_openxr_handle_event(&host->xr, &event);
        event = (XrEventDataBuffer){.type = XR_TYPE_EVENT_DATA_BUFFER};
    }
    XrFrameState frame = {.type = XR_TYPE_FRAME_STATE};
    assert_xr(xrWaitFrame(host->session, NULL, &frame));
    host->time = frame.predictedDisplayTime;
    const XrActiveActionSet sets[] = {{host->own_set, XR_NULL_PATH},
                                      {host->xr.action_set, XR_NULL_PATH}};
    const uint32_t first = host->own_set == XR_NULL_HANDLE;
    const XrActionsSyncInfo sync = {XR_TYPE_ACTIONS_SYNC_INFO, NULL, set_count - first,
                                    sets + first};
    assert_that(XR_SUCCEEDED(xrSyncActions(host->session, &sync)));
}

void host_frame(Host *host) {
    host_sync(host, 2);
    assert_xr(tread_openxr_read(&host->xr, host->time, &host->command));
}

void host_close(Host *host) {
    tread_openxr_destroy(&host->xr);
    assert_int_equal(host->script->live_handles, host->own_set != XR_NULL_HANDLE);
    assert_xr(xrDestroyInstance(host->instance));
    open_instance = XR_NULL_HANDLE;
    dlclose(host->runtime);
    assert_string_equal(take_validation_log(), "");
}
