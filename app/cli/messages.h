/* The program's messages and exit statuses. */
#ifndef TREAD_APP_CLI_MESSAGES_H
#define TREAD_APP_CLI_MESSAGES_H

#include <stdbool.h>

enum { EXIT_DONE = 0, EXIT_FINDINGS = 1, EXIT_BAD_INPUT = 2, EXIT_INTERRUPTED = 130 };

/* Prints a line to standard error. */
__attribute__((format(printf, 1, 2))) void print_message(const char *format, ...);

/* Prints text from a file as a line of the output, which it can neither break nor steer. */
void print_line(const char *text);

/* What was last printed, for showing in the window too. */
const char *last_message(void);

/* The same as an expression that is false, for `return COMPLAIN(...)`. */
#define FAIL(...) (print_message(__VA_ARGS__), false)

#endif
