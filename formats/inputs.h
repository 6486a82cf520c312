/* The table of the inputs that a script can name. A new input needs a value at the end of
 * TreadCueKind, and one row in inputs.c. */
#ifndef TREAD_FORMATS_INPUTS_H
#define TREAD_FORMATS_INPUTS_H

#include <tread/script.h>

typedef enum InputType {
    INPUT_NUMBER,  /* A double, stored as it was typed. */
    INPUT_ANGLE,   /* A double, typed in degrees and stored in radians. */
    INPUT_BUTTON,  /* A TreadButton, typed as 0 or 1. */
    INPUT_TRACKING /* A TreadXrTracking, typed as 0 for lost or 1 for tracked. */
} InputType;

/* The member of a struct that an input sets. All zero means that the struct has no such member. */
typedef struct InputTarget {
    bool exists;
    size_t offset; /* Bytes from the start of the struct. */
} InputTarget;

typedef struct Input {
    TreadCueKind kind;
    InputType type;
    const char *name;
    double min, max; /* The limits of the value as it is typed. */

    /* The targets in each command, and in the XR rig's gaze. A walker's button needs no `walker`
     * target, because tread_walker_buttons lists it under the input's name. */
    InputTarget walker, car, xr, gaze;
} Input;

/* Lists every input. `count` receives how many there are. */
const Input *tr_inputs(size_t *count);

/* Returns NULL for a kind of cue that is not an input. */
const Input *tr_find_input(TreadCueKind kind);

#endif
