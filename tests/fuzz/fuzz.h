/* What the fuzz targets share. Each fuzz_NAME.c is a target, and tools/fuzz runs them. */
#ifndef TREAD_TESTS_FUZZ_H
#define TREAD_TESTS_FUZZ_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

/* Stops the run, which libFuzzer reports with the input. */
#define EXPECT(condition) ((condition) ? (void)0 : fuzz_fail(#condition, __FILE__, __LINE__))
__attribute__((noreturn)) void fuzz_fail(const char *condition, const char *file, int line);

/* A file in a scratch folder. The path lasts until the next call of either. */
FILE *fuzz_create(const char *name, const char **path);
const char *fuzz_file(const char *name, const uint8_t *data, size_t size);

/* Loads the data as a level with that file name. It must be refused with a cause, or be sound. */
void fuzz_level(const char *name, const uint8_t *data, size_t size);

#endif
