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

/* Sets the message, or puts something before the one that is there. `error` may be NULL. */
PRINTF_LIKE void tr_error_set(TreadError *error, const char *format, ...);
PRINTF_LIKE void tr_error_prefix(TreadError *error, const char *format, ...);

/* The same as expressions that are false, for `return FAIL(...)`. */
#define FAIL(...) (tr_error_set(__VA_ARGS__), false)
#define FAIL_IN(...) (tr_error_prefix(__VA_ARGS__), false)

/* Whether a pointer is there. If not, the error names it. */
#define IS_GIVEN(pointer, error) ((pointer) != NULL || FAIL(error, #pointer " is NULL"))

#define NO_MEMORY "out of memory: it needs more than the limit of this process or computer"

/* An array that grows. All zero is empty; free `items` when done. */
typedef struct List {
    void *items;
    size_t count, capacity;
} List;

bool tr_list_reserve(List *list, size_t capacity, size_t item_size, TreadError *error);
bool tr_list_append(List *list, const void *items, size_t count, size_t item_size,
                    TreadError *error);

/* A whole file of at most that many MiB, with a NUL after it that is not counted. The messages do
 * not name the file. */
bool tr_read_bytes(const char *path, unsigned mebibytes, List *bytes, TreadError *error);

/* The UTF-8 one, from the start of a file that was read. */
void tr_drop_byte_order_mark(List *bytes);

/* Turns a file that was read into UTF-8, without a byte order mark. */
bool tr_decode_text(List *bytes, TreadError *error);

/* A whole text file, read and decoded. Free the result. */
bool tr_read_text(const char *path, unsigned mebibytes, char **text, TreadError *error);

/* Cuts a text into lines, in place. */
typedef struct Lines {
    char *rest;
    int number; /* of the last line taken */
} Lines;

/* The next line, without its ending, its comment or outer spaces; NULL after the last. A comment
 * starts with one of `comment_marks`. */
char *tr_next_line(Lines *lines, const char *comment_marks);

/* Cuts off the next word, in place; NULL after the last. */
char *tr_next_word(char **rest);

static inline char lower(char c) { return (char)(c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c); }

char *tr_trim(char *text);
char *tr_to_lower(char *text);

/* Makes no-break spaces plain. They come with text that is copied from a web page. */
char *tr_plain_spaces(char *text);

/* Ignores letter case. */
bool tr_same_word(const char *a, const char *b);

/* Takes one value. The section is in lower case. */
typedef bool IniHandler(void *context, const char *section, const char *name, const char *value,
                        TreadError *error);

/* Its messages name the file and the line. */
bool tr_read_ini(const char *path, IniHandler *handler, void *context, TreadError *error);

/* Finds the known word that is nearest to one that was typed. */
typedef struct Nearest {
    const char *word;
    size_t distance;
} Nearest;

/* Ignores letter case, so a distance of 0 is a match. Start with a `nearest` that is all zero. */
void tr_consider_word(Nearest *nearest, const char *typed, const char *known);

#endif
