/* The helpers that the fuzz targets share. Each fuzz_NAME.c is a target, and tools/fuzz runs
 * them. */
#ifndef TREAD_TESTS_FUZZ_H
#define TREAD_TESTS_FUZZ_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

/* Aborts the run if a condition is false. libFuzzer then reports the input. */
#define EXPECT(condition) ((condition) ? (void)0 : fuzz_fail(#condition, __FILE__, __LINE__))
__attribute__((noreturn)) void fuzz_fail(const char *condition, const char *file, int line);

/* Both functions create a file in a scratch folder. Its path is valid until the next call of
 * either. */
FILE *fuzz_create(const char *name, const char **path);
const char *fuzz_file(const char *name, const uint8_t *data, size_t size);

/* Loads the data as a level with the given file name. The level must be valid, or be refused with a
 * cause. */
void fuzz_level(const char *name, const uint8_t *data, size_t size);

#endif
