#include "report.h"

#include <stdarg.h>
#include <stdio.h>

static char message[2048];

void print_message(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    /* It may quote a file, which must not steer the terminal. */
    for (char *c = message; *c != '\0'; c++) {
        if ((unsigned char)*c < ' ' || *c == '\x7F') {
            *c = '?';
        }
    }
    fprintf(stderr, "tread: %s\n", message);
}

const char *last_message(void) { return message; }
