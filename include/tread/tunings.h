/* Tunings (the controllers' settings) as text: presets, INI files and single assignments. This
 * header belongs to the optional library tread::files. A function that takes a TreadError returns
 * false if it fails. */
#ifndef TREAD_TUNINGS_H
#define TREAD_TUNINGS_H

#include "car.h"
#include "hover.h"
#include "text.h"
#include "view.h"
#include "walker.h"
#include "xr.h"

#include <stdio.h>

/* One tuning of each kind. Start from tread_tunings_preset. */
typedef struct TreadTunings {
    TreadWalkerTuning walker; /* The walker's tuning: section `[walker]` of a file. */
    TreadHoverTuning hover;   /* The hover character's tuning: section `[hover]` of a file. */
    TreadXrTuning xr;         /* The XR rig's tuning: section `[xr]` of a file. */
    TreadCarTuning car;       /* The car's tuning: section `[car]` of a file. */
    TreadCameraTuning camera; /* The cameras' tuning: section `[camera]` of a file. */
} TreadTunings;

/* Replaces every value with a preset's. The presets are "default"; "platformer", "arena" and
 * "action" for the walker; and "sedan", "drift" and "kart" for the car. Fails on any other name. */
TREAD_API bool tread_tunings_preset(TreadTunings *tunings, const char *name, TreadError *error);

/* Changes the values that an INI file names, and leaves the others alone. Fails on an unknown
 * section or key, or on a value outside its own range. */
TREAD_API bool tread_tunings_load(TreadTunings *tunings, const char *path, TreadError *error);

/* Changes one value by an assignment such as "walker.walk_speed=6". Fails on an unknown section or
 * key, or on a value outside its own range. */
TREAD_API bool tread_tunings_set(TreadTunings *tunings, const char *assignment, TreadError *error);

/* Validates every tuning, including the rules between values, such as a height of at least twice
 * the radius. Call it after the last change. */
TREAD_API bool tread_tunings_check(const TreadTunings *tunings, TreadError *error);

/* Writes every value as a commented INI file, which loads back to the same bits. */
TREAD_API void tread_tunings_write(const TreadTunings *tunings, FILE *file);

#endif
