/* Stands in for the parts of the C library that the level rules use, and that would be larger than
 * the rules themselves. */
#include "base/trig.h"

#include <math.h>
#include <stdarg.h>
#include <stdint.h>
#include <stdio.h>
#include <string.h>

/* NOLINTBEGIN(readability-inconsistent-declaration-parameter-name): The library's are reserved. */
double atan2(double y, double x) { return tr_atan2(y, x); }
double cos(double radians) { return tr_sin_cos(radians).cos; }

typedef struct Text {
    char *bytes;
    size_t size, length;
} Text;

static void put(Text *text, const char *bytes, size_t most) {
    for (size_t i = 0; i < most && bytes[i] != '\0'; i++, text->length++) {
        if (text->length + 1 < text->size) {
            text->bytes[text->length] = bytes[i];
        }
    }
}

static void put_whole(Text *text, uint64_t number) {
    uint64_t unit = 1;
    while (number / unit >= 10) {
        unit *= 10;
    }
    for (; unit > 0; unit /= 10) {
        put(text, &"0123456789"[number / unit % 10], 1);
    }
}

/* Returns the end of the conversion. `format` is just after its percent sign. */
static const char *put_conversion(Text *text, const char *format, va_list *arguments) {
    size_t precision = SIZE_MAX;
    if (*format == '.' && *++format == '*') {
        precision = va_arg(*arguments, int);
        format++;
    } else if (format[-1] == '.') {
        for (precision = 0; *format >= '0' && *format <= '9'; format++) {
            precision = 10 * precision + (size_t)(*format - '0');
        }
    }
    if (*format == 's') {
        put(text, va_arg(*arguments, const char *), precision);
    } else if (*format == 'f' && precision == 0) {
        put_whole(text, (uint64_t)(va_arg(*arguments, double) + 0.5));
    } else if (*format++ == 'z' && *format == 'u') {
        put_whole(text, va_arg(*arguments, size_t));
    } else {
        __builtin_trap();
    }
    return format;
}

/* Knows %s with any precision, %zu and a positive %.0f. The build refuses any other conversion. */
int vsnprintf(char *bytes, size_t size, const char *format, va_list arguments) {
    Text text = {bytes, size, 0};
    for (; *format != '\0'; format++) {
        if (*format == '%') {
            format = put_conversion(&text, format + 1, &arguments);
        } else {
            put(&text, format, 1);
        }
    }
    if (size > 0) {
        bytes[text.length < size ? text.length : size - 1] = '\0';
    }
    return (int)text.length;
}
/* NOLINTEND(readability-inconsistent-declaration-parameter-name) */
