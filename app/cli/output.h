/* Helpers for the files that the program writes. Failures are printed. */
#ifndef TREAD_APP_CLI_OUTPUT_H
#define TREAD_APP_CLI_OUTPUT_H

#include <stdbool.h>
#include <stdio.h>

FILE *output_open(const char *path);

/* Closes a file, and returns whether everything was written. `file` may be NULL. */
bool output_close(FILE *file, const char *path);

/* Returns `number`, or 0 if it would print as -0.000000. */
double without_minus_zero(double number);

#endif
