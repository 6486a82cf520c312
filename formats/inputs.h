/* The inputs that a script can name. */
#ifndef TREAD_FORMATS_INPUTS_H
#define TREAD_FORMATS_INPUTS_H

#include <tread/script.h>

typedef struct Input {
    const char *name;
    double least, most;
    bool is_button;
} Input;

/* They come first in TreadCueKind. */
#define INPUT_COUNT ((size_t)TREAD_CUE_RESPAWN)

extern const Input tr_inputs[INPUT_COUNT];

#endif
