/* Bindings as an INI file. In the optional library tread::files. */
#ifndef TREAD_BINDINGS_H
#define TREAD_BINDINGS_H

#include "input.h"
#include "text.h"

#include <stdio.h>

/* Rebinds the actions that the file names. They must exist, so make your game's own first. */
TREAD_API bool tread_bindings_load(TreadInput *input, const char *path, TreadError *error);

/* Writes every action, in a form that loads back. */
TREAD_API void tread_bindings_write(const TreadInput *input, FILE *file);

#endif
