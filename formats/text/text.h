/* What every reader of text files shares. */
#ifndef TREAD_FORMATS_TEXT_H
#define TREAD_FORMATS_TEXT_H

#include "text/limits.h"

#include <tread/text.h>

#if defined(__GNUC__)
#define PRINTF_LIKE __attribute__((format(printf, 2, 3)))
#else
#define PRINTF_LIKE
#endif

/* tr_error_set replaces the message, and tr_error_prefix puts text before it. `error` may be
 * NULL. */
PRINTF_LIKE void tr_error_set(TreadError *error, const char *format, ...);
PRINTF_LIKE void tr_error_prefix(TreadError *error, const char *format, ...);

/* These set or prefix the message and evaluate to false, for use as `return FAIL(...)`. */
#define FAIL(...) (tr_error_set(__VA_ARGS__), false)
#define FAIL_IN(...) (tr_error_prefix(__VA_ARGS__), false)

/* Evaluates to whether a pointer is not NULL. For a NULL pointer, the error names the argument. */
#define IS_GIVEN(pointer, error) ((pointer) != NULL || FAIL(error, #pointer " is NULL"))

#define NO_MEMORY "out of memory: it needs more than the limit of this process or computer"

/* A growable array. A list that is all zero is empty. Free `items` when done. */
typedef struct List {
    void *items;
    size_t count, capacity;
} List;

bool tr_list_reserve(List *list, size_t capacity, size_t item_size, TreadError *error);
bool tr_list_append(List *list, const void *items, size_t count, size_t item_size,
                    TreadError *error);

/* Reads a whole file of at most `mebibytes`. A NUL follows the bytes, and is not counted. Error
 * messages do not name the file. */
bool tr_read_bytes(const char *path, unsigned mebibytes, List *bytes, TreadError *error);

/* Removes a UTF-8 byte order mark from the start of a file's bytes. */
void tr_drop_byte_order_mark(List *bytes);

/* Returns the size of a text without the NUL that ends a C string, or the NULs that pad it after a
 * whole line. NULs that start within a line are left, because they replace what was lost. */
size_t tr_unpadded_size(const List *bytes);

/* Converts a file's bytes to UTF-8 without a byte order mark or padding. */
bool tr_decode_text(List *bytes, TreadError *error);

/* Reads and decodes a whole text file. The caller frees `*text`. */
bool tr_read_text(const char *path, unsigned mebibytes, char **text, TreadError *error);

/* A cursor that splits a text into lines, in place. */
typedef struct Lines {
    char *rest;
    int number; /* The number of the last line that was taken, counted from 1. */
} Lines;

/* Returns the next line without its ending, its comment or its outer spaces, or NULL after the last
 * line. A comment starts with any character of `comment_marks`. */
char *tr_next_line(Lines *lines, const char *comment_marks);

static inline bool lacks_final_newline(const char *text, size_t size) {
    return size > 0 && text[size - 1] != '\n' && text[size - 1] != '\r';
}

/* Splits off the next word in place, and returns it. Returns NULL after the last word. */
char *tr_next_word(char **rest);

static inline char lower(char c) { return (char)(c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c); }

char *tr_trim(char *text);
char *tr_to_lower(char *text);

/* Replaces no-break spaces with plain spaces. Text that is copied from a web page often has
 * them. */
char *tr_plain_spaces(char *text);

/* Compares two words, ignoring letter case. */
bool tr_same_word(const char *a, const char *b);

/* Receives one key and its value. `section` is in lower case. */
typedef bool IniHandler(void *context, const char *section, const char *name, const char *value,
                        TreadError *error);

/* Calls the handler for each key. Error messages name the file and the line. */
bool tr_read_ini(const char *path, IniHandler *handler, void *context, TreadError *error);

/* The known word that is nearest so far to a typed word, and its edit distance. */
typedef struct Nearest {
    const char *word;
    size_t distance;
} Nearest;

/* Updates `nearest` if `known` is nearer to `typed`. Letter case is ignored, so a distance of 0 is
 * a match. `nearest` must start as all zero. */
void tr_consider_word(Nearest *nearest, const char *typed, const char *known);

#endif
