/* A game's side of OpenXR: the real loader and the core validation layer, over the scripted
 * runtime. Any message from the validation layer fails the test. */
#ifndef TREAD_TESTS_OPENXR_HOST_H
#define TREAD_TESTS_OPENXR_HOST_H

#include "script.h"
#include "support/test.h"

#include <tread/openxr.h>

#define VALIDATION_LAYER "XR_APILAYER_LUNARG_core_validation"

#define assert_xr(call) assert_int_equal(call, XR_SUCCESS)

typedef struct Host {
    Script *script;
    void *runtime;
    XrInstance instance;
    XrSession session;
    XrSpace room;
    XrActionSet own_set; /* The game's own optional action set, attached and synced with Tread's. */
    XrTime time;
    TreadOpenXr xr;
    TreadXrCommand command;
} Host;

/* Points the loader at the scripted runtime and the validation layer, in this program and in those
 * that it runs. Skips the test if the layer is not installed. */
void set_host_environment(void);

/* Returns what the validation layer has logged, and clears the log. */
const char *take_validation_log(void);

/* Loads the runtime and creates an instance. */
void host_open(Host *host);

/* Creates a session and its reference space, which Tread has not yet joined. */
void host_open_session(Host *host);

/* Creates whatever is still missing, joins the session, attaches the action sets and begins the
 * session. */
void host_start(Host *host);

/* Passes the events to Tread, waits for a frame, and syncs the first `set_count` of two action
 * sets: the game's and then Tread's. */
void host_sync(Host *host, uint32_t set_count);

/* Runs a whole frame, and reads a new command. */
void host_frame(Host *host);

/* Destroys everything. Tread must have left no handle behind. */
void host_close(Host *host);

#endif
