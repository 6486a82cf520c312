#ifndef TREAD_BASE_ASCII_H
#define TREAD_BASE_ASCII_H

/* Converts a letter to lower case. The C library's tolower would follow the locale. */
static inline int ascii_lower(char c) { return c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c; }

#endif
