/* Error messages for files, and parsing of numbers as people type them. This header belongs to the
 * optional library tread::files. */
#ifndef TREAD_TEXT_H
#define TREAD_TEXT_H

#include "base.h"

/* The error from a file or a parser. A call that takes a TreadError and fails returns false, fills
 * in the message and changes nothing else. Pass NULL if you do not want the message. */
typedef struct TreadError {
    char message[1024]; /* A null-terminated message with the file, the line or key, and the
                         * cause. */
} TreadError;

/* Parses a finite decimal number. The decimal separator is a point in every locale. */
TREAD_API bool tread_parse_number(const char *text, double *number, TreadError *error);

/* Parses a vector of the form "X,Y,Z". Fails if a component is beyond TREAD_MAX_COORDINATE. */
TREAD_API bool tread_parse_vector(const char *text, TreadVec3 *vector, TreadError *error);

/* A formatted number, in a struct so that it can be returned by value. */
typedef struct TreadNumberText {
    char text[32]; /* The number's text, null-terminated. */
} TreadNumberText;

/* Formats a finite number as short text that tread_parse_number reads back to the same bits. */
TREAD_API TreadNumberText tread_format_number(double number);

/* Returns the known word that is nearest to a mistyped word, for a "did you mean" message. Returns
 * NULL if `count` is 0. */
TREAD_API const char *tread_nearest_word(const char *typed, const char *const *known, size_t count);

#endif
