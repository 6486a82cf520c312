/* Helpers that run the tread program as a user does, in a scratch folder. */
#ifndef TREAD_TESTS_PROGRAM_H
#define TREAD_TESTS_PROGRAM_H

#include "support/test.h"

/* A command's exit status and output. The strings are valid until the next command is run. */
typedef struct Output {
    int status;
    const char *out, *err;
} Output;

/* Runs a shell command, with the built programs on the path. */
__attribute__((format(printf, 1, 2))) Output shell(const char *format, ...);

/* Skips the test if a command that it needs is not installed. */
void require_command(const char *name);

/* Both functions write a file in the scratch folder, which becomes the working directory. */
void write_bytes(const char *name, const void *bytes, size_t count);
void write_text(const char *name, const char *text);

/* Reads a file that is smaller than `capacity`, and returns its size. */
size_t read_bytes(const char *name, void *bytes, size_t capacity);

/* Compiles and sets a locale whose decimal mark is not a point, such as "de_DE.UTF-8". */
void enter_locale(const char *name);

/* Runs a command, which must succeed with nothing on stderr but the notice of a guessed spawn, and
 * returns its standard output. */
#define output_of(...) checked_output(shell(__VA_ARGS__))
const char *checked_output(Output output);

/* The command must have exited with 2, with nothing on stdout and each of the texts on stderr. */
#define assert_refused(output, ...) check_refused(output, (const char *[]){__VA_ARGS__, NULL})
void check_refused(Output output, const char *const *words);

/* Both functions return a cell of a CSV trace. Row 0 follows the header, and a negative row is the
 * last. */
double trace_number(const char *trace, int row, const char *column);
const char *trace_cell(const char *trace, int row, const char *column);

/* Returns the point that follows a label, in a line such as "min 1 2 3". */
TreadVec3 labelled_point(const char *text, const char *label);

/* Returns the number that follows the first occurrence of a label, which must be in the text. */
double number_after(const char *text, const char *label);

size_t count_occurrences(const char *text, const char *part);

/* The graphics driver keeps memory until the program ends, which is not Tread's leak. */
#define PLAY_ENVIRONMENT "ASAN_OPTIONS=detect_leaks=0 XDG_RUNTIME_DIR=. "

/* Skips the test unless ON_XVFB and xdotool can run. */
void require_xvfb(void);

/* Starts the format of a command that runs on a display of its own. Tests run side by side, and
 * xvfb-run's search for an unused display is not atomic. So each search starts from a number that
 * the shell's process id gives. A server that resets after its last client can refuse the next. */
#define ON_XVFB                                                                                    \
    PLAY_ENVIRONMENT                                                                               \
    "xvfb-run -n $((100 + $$ %% 30000)) -a -s '-screen 0 960x600x24 -fbdir . -noreset' "

/* A floor 200 m across, as OBJ text. */
#define FLOOR_OBJ "v -100 0 -100\nv 100 0 -100\nv 100 0 100\nv -100 0 100\nf 4 3 2 1\n"

#endif
