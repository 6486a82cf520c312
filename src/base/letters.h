#ifndef TREAD_BASE_LETTERS_H
#define TREAD_BASE_LETTERS_H

/* Not tolower, which follows the locale. */
static inline int lower(char c) { return c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c; }

#endif
