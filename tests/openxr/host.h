/* A game's side of OpenXR: the real loader and the core validation layer, over the scripted
 * runtime. Any complaint from the layer fails the test. */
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
    XrActionSet own_set; /* optional; it is attached and synced with Tread's */
    XrTime time;
    TreadOpenXr xr;
    TreadXrCommand command;
} Host;

/* Points the loader at the runtime and the layer, in this program and in those that it runs. */
void set_host_environment(void);

/* What the layer has logged since then, or since the last call. */
const char *take_complaints(void);

/* As far as an instance. */
void host_open(Host *host);

/* A session and its room, which Tread has not joined. */
void host_open_session(Host *host);

/* Makes all that is still missing, joins, attaches and begins. */
void host_start(Host *host);

/* Passes on the events, and syncs the first `set_count` of its own set and Tread's. */
void host_sync(Host *host, uint32_t set_count);

/* A whole frame, which ends with a new command. */
void host_frame(Host *host);

/* Tread must have left no handle behind. */
void host_close(Host *host);

#endif
