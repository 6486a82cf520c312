#include "cli/messages.h"

#include <stdarg.h>
#include <stdio.h>

static char message[2048];

static char printable(char c) { return (char)((unsigned char)c < ' ' || c == '\x7F' ? '?' : c); }

void print_message(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    /* The message may quote a file, which must not be able to steer the terminal. */
    for (char *c = message; *c != '\0'; c++) {
        *c = printable(*c);
    }
    fprintf(stderr, "tread: %s\n", message);
}

void print_text(const char *text) {
    for (; *text != '\0'; text++) {
        putchar(printable(*text));
    }
}

void print_line(const char *text) {
    print_text(text);
    putchar('\n');
}

const char *last_message(void) { return message; }
