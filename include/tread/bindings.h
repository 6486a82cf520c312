/* Loading and saving key bindings as an INI file. This header belongs to the optional library
 * tread::files. */
#ifndef TREAD_BINDINGS_H
#define TREAD_BINDINGS_H

#include "input.h"
#include "text.h"

#include <stdio.h>

/* Rebinds the actions that a file names, and leaves the others alone. Fails on an unknown control
 * or action, so make your game's own actions first. */
TREAD_API bool tread_bindings_load(TreadInput *input, const char *path, TreadError *error);

/* Writes every action's bindings, and the dead zone, in the form that tread_bindings_load reads. */
TREAD_API void tread_bindings_write(const TreadInput *input, FILE *file);

#endif
