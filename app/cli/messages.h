/* The program's messages and exit statuses. */
#ifndef TREAD_APP_CLI_MESSAGES_H
#define TREAD_APP_CLI_MESSAGES_H

#include <stdbool.h>

enum { EXIT_DONE = 0, EXIT_FINDINGS = 1, EXIT_BAD_INPUT = 2, EXIT_INTERRUPTED = 130 };

/* Prints a line to standard error. */
__attribute__((format(printf, 1, 2))) void print_message(const char *format, ...);

/* Prints text from a file to standard output. Control characters are replaced, so that the text
 * cannot break the line or steer the terminal. print_line also ends the line. */
void print_text(const char *text);
void print_line(const char *text);

/* Returns the last message that print_message printed, so that the window can show it too. */
const char *last_message(void);

/* Prints a message and evaluates to false, for use as `return FAIL(...)`. */
#define FAIL(...) (print_message(__VA_ARGS__), false)

#endif
