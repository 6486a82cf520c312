/* Reads the files that a level refers to: buffers, materials and textures. */
#include "level/load_context.h"
#include "level/path.h"

#include <ctype.h>
#include <stdlib.h>

/* Decodes escapes such as %20, and changes backslashes to slashes. */
static void unescape_path(char *name) {
    char *out = name;
    for (const char *c = name; *c != '\0'; c++) {
        char letter = (char)(*c == '\\' ? '/' : *c);
        if (letter == '%' && isxdigit((unsigned char)c[1]) && isxdigit((unsigned char)c[2])) {
            letter = (char)strtol((char[]){c[1], c[2], '\0'}, NULL, 16);
            c += 2;
        }
        *out++ = letter;
    }
    *out = '\0';
}

bool tr_read_referenced_file(const char *level_path, const char *name, List *bytes,
                             TreadError *error) {
    const size_t folder = folder_length(level_path, PATH_SEPARATORS);
    List path = {0};
    const bool is_named = tr_list_append(&path, level_path, folder, 1, error) &&
                          tr_list_append(&path, name, strlen(name) + 1, 1, error);
    bool is_read = is_named && tr_read_bytes(path.items, MAX_LEVEL_MEBIBYTES, bytes, error);
    if (is_named && !is_read) {
        unescape_path((char *)path.items + folder);
        is_read = tr_read_bytes(path.items, MAX_LEVEL_MEBIBYTES, bytes, error);
    }
    free(path.items);
    return is_read || FAIL_IN(error, "%.200s", name);
}
