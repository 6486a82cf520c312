/* Errors from files, and numbers as people type them. In the optional library tread::files. */
#ifndef TREAD_TEXT_H
#define TREAD_TEXT_H

#include "base.h"

/* A call that takes one of these returns false if it fails, fills it in and changes nothing else.
 * It may be NULL. */
typedef struct TreadError {
    char message[1024]; /* the file, the line or key, and the cause */
} TreadError;

/* A finite decimal number, with a point whatever the locale. */
TREAD_API bool tread_parse_number(const char *text, double *number, TreadError *error);

/* "X,Y,Z", each within TREAD_MAX_COORDINATE. */
TREAD_API bool tread_parse_vector(const char *text, TreadVec3 *vector, TreadError *error);

typedef struct TreadNumberText {
    char text[32]; /* ends with a zero */
} TreadNumberText;

/* The shortest text that tread_parse_number reads back to the same bits. */
TREAD_API TreadNumberText tread_format_number(double number);

/* The known word that a typed one is most likely a slip for, or NULL if `count` is 0. */
TREAD_API const char *tread_nearest_word(const char *typed, const char *const *known, size_t count);

#endif
