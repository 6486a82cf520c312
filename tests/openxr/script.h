/* A test controls and observes the scripted runtime through a Script, which the runtime exports as
 * `script`. Each new instance resets the script to a standing player who holds the left stick
 * forward. */
#ifndef TREAD_TESTS_OPENXR_SCRIPT_H
#define TREAD_TESTS_OPENXR_SCRIPT_H

#include <openxr/openxr.h>
#include <stdbool.h>

#define ALL_LOCATION_BITS 0xFU

typedef struct Device {
    XrPosef pose; /* The device's pose in the room. */
    XrSpaceLocationFlags flags;
} Device;

/* The state of a stick, or of a button, which is down if x is 1. */
typedef struct Control {
    const char *path;
    XrVector2f value;
} Control;

typedef struct Script {
    const char *profile; /* The interaction profile of the controllers in the player's hands. */
    Device head, grips[2], aims[2];
    /* Whether each controller is off. Its actions are then inactive, but its last pose is known. */
    bool is_off[2];
    Control controls[4];
    int calls_to_failure; /* A countdown of runtime calls. The call that brings it to 0 fails. */

    int live_handles; /* The number of spaces and action sets that exist. */
    void (*set_focus)(bool has_focus);
    void (*recentre_room)(XrReferenceSpaceType type, XrTime time, float x);
} Script;

#endif
