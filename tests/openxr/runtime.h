/* A small OpenXR runtime without a display, with one instance and one session at a time. It
 * enforces the specification's rules that need state, which the validation layer does not check. */
#ifndef TREAD_TESTS_OPENXR_RUNTIME_H
#define TREAD_TESTS_OPENXR_RUNTIME_H

#include "script.h"

#include <string.h>

#define COUNT_OF(array) (sizeof(array) / sizeof *(array))

#define RETURN_IF(condition, result)                                                               \
    do {                                                                                           \
        if (condition) {                                                                           \
            return result;                                                                         \
        }                                                                                          \
    } while (0)

#define MAY_FAIL() RETURN_IF(--script.calls_to_failure == 0, XR_ERROR_RUNTIME_FAILURE)

extern Script script;

/* Returns whether the session is in the focused state. */
bool has_focus(void);

void reset_input(void);
void detach_action_sets(void);

/* Returns the device behind a pose action, or NULL if the device cannot be located. */
const Device *device_of(XrAction action, XrPath hand);

/* Returns the result that xrCreateActionSpace must give for an action and a hand. */
XrResult check_pose_action(XrAction action, XrPath hand);

typedef struct Entry {
    const char *name;
    PFN_xrVoidFunction function;
} Entry;

/* The conditional expression makes the compiler check the function against OpenXR's signature. */
#define ENTRY(name, function)                                                                      \
    { #name, (PFN_xrVoidFunction)(1 ? (function) : (PFN_##name)0) }

/* The table of input functions, which ends with a NULL name. */
extern const Entry INPUT_ENTRIES[];

#endif
