/* Reads INI files through inih. */
#include "text/text.h"

#include <ini.h>
#include <stdlib.h>

typedef struct Loader {
    Lines lines;
    IniHandler *handler;
    void *context;
    TreadError *error;
    int failed_line;
} Loader;

/* Gives inih trimmed lines, because it would read an indented line as the continuation of a
 * value. */
static char *supply_line(char *buffer, int size, void *context) {
    Loader *loader = context;
    const char *line = loader->failed_line == 0 ? tr_next_line(&loader->lines, "#;") : NULL;
    if (line != NULL && snprintf(buffer, (size_t)size, "%s", line) >= MAX_INI_LINE) {
        tr_error_set(loader->error, "the line is longer than the limit of %d bytes",
                     MAX_INI_LINE - 1);
        loader->failed_line = loader->lines.number;
        return NULL;
    }
    return line != NULL ? buffer : NULL;
}

static int take_value(void *context, const char *section, const char *name, const char *value) {
    Loader *loader = context;
    char trimmed[MAX_INI_LINE];
    snprintf(trimmed, sizeof trimmed, "%s", section);
    const bool is_taken = *section != '\0'
                              ? loader->handler(loader->context, tr_to_lower(tr_trim(trimmed)),
                                                name, value, loader->error)
                              : FAIL(loader->error, "'%s' needs a [section] above it", name);
    loader->failed_line = is_taken ? 0 : loader->lines.number;
    return 1;
}

bool tr_read_ini(const char *path, IniHandler *handler, void *context, TreadError *error) {
    char *text = NULL;
    if (!tr_read_text(path, MAX_INI_MEBIBYTES, &text, error)) {
        return FAIL_IN(error, "%s", path);
    }
    Loader loader = {{tr_plain_spaces(text), 0}, handler, context, error, 0};
    const int malformed_line = ini_parse_stream(supply_line, &loader, take_value, &loader);
    free(text);
    if (malformed_line != 0) {
        return FAIL(error, "%s: line %d: expected [section] or key = value", path, malformed_line);
    }
    return loader.failed_line == 0 || FAIL_IN(error, "%s: line %d", path, loader.failed_line);
}
