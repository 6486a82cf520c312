/* An OBJ file's materials. Assimp crashes on some faults in them and refuses the level for others,
 * so it is given only the sound names and colours. */
#include "level/assimp/input.h"
#include "level/assimp/obj_lines.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#define HEADING "# Assimp refuses a file of under 16 bytes\n"

static bool write_text(List *plain, const char *text) {
    return tr_list_append(plain, text, strlen(text), 1, NULL);
}

/* One that cannot be read is left out. */
static bool write_color(List *plain, char *rest) {
    TreadNumberText shares[3];
    for (int i = 0; i < 3; i++) {
        const char *word = tr_next_word(&rest);
        double share = 0;
        if (word == NULL || !tread_parse_number(word, &share, NULL)) {
            return true;
        }
        shares[i] = tread_format_number(fmin(fmax(share, 0), 1));
    }
    char line[sizeof shares + sizeof "Kd   \n"];
    snprintf(line, sizeof line, "Kd %s %s %s\n", shares[0].text, shares[1].text, shares[2].text);
    return write_text(plain, line);
}

static bool write_materials(Lines lines, List *plain) {
    bool is_written = write_text(plain, HEADING);
    bool is_named = false;
    for (char *line; is_written && (line = tr_next_obj_line(&lines)) != NULL;) {
        const char *keyword = tr_next_word(&line);
        if (keyword != NULL && tr_same_word(keyword, "newmtl")) {
            is_named = *line != '\0';
            is_written = !is_named || (write_text(plain, "newmtl ") &&
                                       write_text(plain, tr_trim(line)) && write_text(plain, "\n"));
        } else if (keyword != NULL && is_named && tr_same_word(keyword, "Kd")) {
            is_written = write_color(plain, line);
        }
    }
    return is_written;
}

bool tr_read_materials(const char *level_path, const char *name, List *plain) {
    List file = {0};
    *plain = (List){0};
    const bool is_read = tr_read_beside(level_path, name, &file, NULL) &&
                         tr_decode_text(&file, NULL) &&
                         write_materials((Lines){file.items, 0}, plain);
    free(file.items);
    if (!is_read) {
        free(plain->items);
    }
    return is_read;
}
