/* What a test tells the scripted runtime, and sees of it. The runtime exports one, as `script`, and
 * each new instance starts it again: a standing player with the left stick held forward. */
#ifndef TREAD_TESTS_OPENXR_SCRIPT_H
#define TREAD_TESTS_OPENXR_SCRIPT_H

#include <openxr/openxr.h>
#include <stdbool.h>

#define ALL_LOCATION_BITS 0xFU

typedef struct Device {
    XrPosef pose; /* in the room */
    XrSpaceLocationFlags flags;
} Device;

/* A stick, or a button that is down if x is 1. */
typedef struct Control {
    const char *path;
    XrVector2f value;
} Control;

typedef struct Script {
    const char *profile; /* of the controllers in the player's hands */
    Device head, grips[2], aims[2];
    bool is_off[2]; /* that controller's actions are inactive, though its last pose is known */
    Control controls[4];
    int calls_to_failure; /* the call that brings this down to 0 fails */

    int live_handles; /* of spaces and action sets */
    void (*set_focus)(bool has_focus);
    void (*shift_room)(XrReferenceSpaceType type, XrTime time, float x);
} Script;

#endif
