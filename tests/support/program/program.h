/* Running the tread program as a user does, in a scratch folder. */
#ifndef TREAD_TESTS_PROGRAM_H
#define TREAD_TESTS_PROGRAM_H

#include "support/test.h"

/* The strings last until the next run. */
typedef struct Output {
    int status;
    const char *out, *err;
} Output;

/* A shell command, with the built programs on the path. */
__attribute__((format(printf, 1, 2))) Output shell(const char *format, ...);

/* Skips the test if a command that it needs is not installed. */
void require_command(const char *name);

/* These take names in the scratch folder, which is the working directory. */
void write_bytes(const char *name, const void *bytes, size_t count);
void write_text(const char *name, const char *text);

/* Returns the size. The file must fit. */
size_t read_bytes(const char *name, void *bytes, size_t room);

/* Compiles a locale such as "de_DE.UTF-8", whose decimal mark is no point, and sets it. */
void enter_locale(const char *name);

/* The command must succeed without a message. Returns what it printed. */
#define output_of(...) checked_output(shell(__VA_ARGS__))
const char *checked_output(Output output);

/* The command must exit with 2, print nothing, and say all of the words. */
#define assert_refused(output, ...) check_refused(output, (const char *[]){__VA_ARGS__, NULL})
void check_refused(Output output, const char *const *words);

/* From a trace. A negative row is the last. */
double trace_number(const char *trace, int row, const char *column);
const char *trace_cell(const char *trace, int row, const char *column);

/* From a line such as "min 1 2 3". */
TreadVec3 labelled_point(const char *text, const char *label);

/* Returns the number that follows the first occurrence of a label, which must be in the text. */
double number_after(const char *text, const char *label);

size_t count_occurrences(const char *text, const char *part);

/* The graphics driver keeps memory until the program ends, which is not ours to report. */
#define PLAY_ENVIRONMENT "ASAN_OPTIONS=detect_leaks=0 XDG_RUNTIME_DIR=. "

/* A floor 200 m across, as OBJ text. */
#define FLOOR_OBJ "v -100 0 -100\nv 100 0 -100\nv 100 0 100\nv -100 0 100\nf 4 3 2 1\n"

#endif
