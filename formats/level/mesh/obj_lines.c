#include "level/mesh/obj_lines.h"

#include <string.h>

char *tr_next_obj_line(Lines *lines) {
    char *line = tr_next_line(lines, "");
    if (line == NULL) {
        return NULL;
    }
    const bool is_numbers = strchr("vVfFkK", *line) != NULL;
    char *mark = strchr(line, '#');
    while (mark != NULL && mark > line && !is_numbers && mark[-1] != ' ' && mark[-1] != '\t') {
        mark = strchr(mark + 1, '#');
    }
    if (mark != NULL) {
        *mark = '\0';
    }
    return tr_trim(line);
}
