/* Cleans an OBJ file's materials. Assimp crashes on some mistakes in an MTL file and refuses the
 * level for others, so it is given only the valid names and colours. */
#include "level/assimp/input.h"
#include "level/assimp/obj_lines.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#define HEADING "# Assimp refuses a file of under 16 bytes\n"

static bool write_text(List *cleaned, const char *text) {
    return tr_list_append(cleaned, text, strlen(text), 1, NULL);
}

/* A colour that cannot be read is left out. */
static bool write_color(List *cleaned, char *rest) {
    TreadNumberText channels[3];
    for (int i = 0; i < 3; i++) {
        const char *word = tr_next_word(&rest);
        double fraction = 0;
        if (word == NULL || !tread_parse_number(word, &fraction, NULL)) {
            return true;
        }
        channels[i] = tread_format_number(fmin(fmax(fraction, 0), 1));
    }
    char line[sizeof channels + sizeof "Kd   \n"];
    snprintf(line, sizeof line, "Kd %s %s %s\n", channels[0].text, channels[1].text,
             channels[2].text);
    return write_text(cleaned, line);
}

static bool write_materials(Lines lines, List *cleaned) {
    bool is_written = write_text(cleaned, HEADING);
    bool is_named = false;
    for (char *line; is_written && (line = tr_next_obj_line(&lines)) != NULL;) {
        const char *keyword = tr_next_word(&line);
        if (keyword != NULL && tr_same_word(keyword, "newmtl")) {
            is_named = *line != '\0';
            is_written =
                !is_named || (write_text(cleaned, "newmtl ") &&
                              write_text(cleaned, tr_trim(line)) && write_text(cleaned, "\n"));
        } else if (keyword != NULL && is_named && tr_same_word(keyword, "Kd")) {
            is_written = write_color(cleaned, line);
        }
    }
    return is_written;
}

bool tr_read_materials(const char *level_path, const char *name, List *cleaned) {
    List file = {0};
    *cleaned = (List){0};
    const bool is_read = tr_read_referenced_file(level_path, name, &file, NULL) &&
                         tr_decode_text(&file, NULL) &&
                         write_materials((Lines){file.items, 0}, cleaned);
    free(file.items);
    if (!is_read) {
        free(cleaned->items);
    }
    return is_read;
}
