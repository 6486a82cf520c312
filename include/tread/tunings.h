/* Tunings as text: presets, INI files and KEY=VALUE. In the optional library tread::files. */
#ifndef TREAD_TUNINGS_H
#define TREAD_TUNINGS_H

#include "car.h"
#include "hover.h"
#include "text.h"
#include "view.h"
#include "walker.h"
#include "xr.h"

#include <stdio.h>

/* Every tuning. A member's name is its section in a file. */
typedef struct TreadTunings {
    TreadWalkerTuning walker; /* [walker] */
    TreadHoverTuning hover;   /* [hover] */
    TreadXrTuning xr;         /* [xr] */
    TreadCarTuning car;       /* [car] */
    TreadCameraTuning camera; /* [camera] */
} TreadTunings;

/* Replaces every value. The presets are "default"; "platformer" and "arena" for the walker; and
 * "sedan" and "drift" for the car. */
TREAD_API bool tread_tunings_preset(TreadTunings *tunings, const char *name, TreadError *error);

/* These two change only the values that they name, and check each against its own range. */
TREAD_API bool tread_tunings_load(TreadTunings *tunings, const char *path, TreadError *error);
TREAD_API bool tread_tunings_set(TreadTunings *tunings, const char *assignment, TreadError *error);

/* Checks that the values also agree with each other. Call it after the last change. */
TREAD_API bool tread_tunings_check(const TreadTunings *tunings, TreadError *error);

/* Writes a commented INI file that loads back to the same bits. */
TREAD_API void tread_tunings_write(const TreadTunings *tunings, FILE *file);

#endif
