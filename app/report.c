#include "report.h"

#include <stdarg.h>
#include <stdio.h>

void print_message(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    fputs("tread: ", stderr);
    vfprintf(stderr, format, arguments);
    fputc('\n', stderr);
    va_end(arguments);
}
