/* Splits the path of a level. */
#ifndef TREAD_FORMATS_LEVEL_PATH_H
#define TREAD_FORMATS_LEVEL_PATH_H

#include <string.h>

/* The characters that end a folder's or a drive's name. Outside Windows, a backslash or a colon can
 * be part of a file's name. */
#define WINDOWS_SEPARATORS "/\\:"
#define POSIX_SEPARATORS "/"
#ifdef _WIN32
#define PATH_SEPARATORS WINDOWS_SEPARATORS
#else
#define PATH_SEPARATORS POSIX_SEPARATORS
#endif

/* Returns the length of a path without its file's name. */
static inline size_t folder_length(const char *path, const char *separators) {
    size_t length = strlen(path);
    while (length > 0 && strchr(separators, path[length - 1]) == NULL) {
        length--;
    }
    return length;
}

#endif
