/* Checks an OBJ file line by line. Left to itself, Assimp drops the vertex after a byte order mark,
 * accepts NaN, cuts names at a space, and rounds a vertex 100 km out to the nearest 8 mm. */
#include "level/assimp/obj_lines.h"
#include "level/assimp/obj_writer.h"
#include "level/readers.h"

#include <stdlib.h>

typedef struct Obj {
    ObjWriter writer;
    TreadError *error;
    Lines lines;
    long highest_index; /* The highest index so far. A face may name a vertex that comes later. */
    int highest_line;
    const char *object;   /* The name in the last `o` statement. */
    bool has_lines;       /* The file has lines or points, which also use vertices. */
    bool seems_truncated; /* The file seems to end in the middle of a face's last corner. */
} Obj;

/* Counts triangles and vertices without parsing numbers, so that a file past a limit is refused at
 * once. */
static bool check_size(const char *text, TreadError *error) {
    uint64_t triangles = 0;
    uint64_t vertices = 0;
    while (*(text += strspn(text, " \t\r\n")) != '\0' && triangles <= MAX_TRIANGLES) {
        const char *end = text + strcspn(text, "\r\n#\\");
        const bool has_short_keyword = text[1] == ' ' || text[1] == '\t';
        uint64_t corners = 0;
        for (const char *c = text + 1; has_short_keyword && *text == 'f' && c < end; c++) {
            corners += (unsigned char)c[0] > ' ' && (unsigned char)c[-1] <= ' ';
        }
        triangles += corners > 2 ? corners - 2 : 0;
        vertices += has_short_keyword && *text == 'v';
        text = end + strcspn(end, "\r\n");
    }
    return tr_check_counts(triangles, vertices, 0, error);
}

static bool read_index(Obj *obj, const char *word) {
    const long vertices = (long)obj->writer.vertices;
    char *end = NULL;
    long index = strtol(word, &end, 10);
    if (end == word || (*end != '\0' && *end != '/')) {
        return FAIL(obj->error, "face: '%.60s' is not a vertex index", word);
    }
    if (index == 0 || index < -vertices) {
        return FAIL(obj->error, "face: index %ld is out of range; indices start at 1", index);
    }
    index = index < 0 ? vertices + index + 1 : index;
    if (index > obj->highest_index) {
        obj->highest_index = index;
        obj->highest_line = obj->lines.number;
    }
    return tr_obj_write_corner(&obj->writer, (uint64_t)index - 1);
}

static bool read_face(Obj *obj, char *rest) {
    const bool has_slashes = strchr(rest, '/') != NULL;
    const char *last = "";
    for (const char *word; (word = tr_next_word(&rest)) != NULL; last = word) {
        if (!read_index(obj, word)) {
            return false;
        }
    }
    obj->seems_truncated = *obj->lines.rest == '\0' && strchr(last, '/') == NULL &&
                           (has_slashes || tr_obj_seems_truncated(&obj->writer, 1));
    return tr_obj_end_face(&obj->writer);
}

/* A group names its faces, unless their object's name gives them a role. */
static void read_name(Obj *obj, bool is_object, const char *name) {
    obj->object = is_object ? name : obj->object;
    obj->writer.name =
        tread_name_role(obj->object) != TREAD_ROLE_SOLID || *name == '\0' ? obj->object : name;
}

/* `word` is not empty, and `list` has a space on both sides of each of its words. */
static bool is_one_of(const char *word, const char *list) {
    for (const char *found = strstr(list, word); found != NULL; found = strstr(found + 1, word)) {
        if (found[-1] == ' ' && found[strlen(word)] == ' ') {
            return true;
        }
    }
    return false;
}

static bool read_statement(Obj *obj, const char *keyword, char *rest) {
    if (strcmp(keyword, "v") == 0) {
        return tr_obj_copy_vertex(&obj->writer, &rest);
    }
    if (strcmp(keyword, "f") == 0) {
        return read_face(obj, rest);
    }
    if (is_one_of(keyword, " o g ")) {
        read_name(obj, *keyword == 'o', tr_trim(rest));
        return true;
    }
    if (obj->writer.input.load->with_colors && is_one_of(keyword, " mtllib usemtl ")) {
        return tr_obj_write_statement(&obj->writer, keyword, tr_trim(rest));
    }
    obj->has_lines |= is_one_of(keyword, " l p ");
    if (is_one_of(keyword, " vt vn vp s l p mtllib usemtl usemap maplib mg lod bevel c_interp "
                           "d_interp shadow_obj trace_obj ")) {
        return true;
    }
    if (is_one_of(keyword,
                  " cstype deg bmat step curv curv2 surf parm trim hole scrv sp end con ")) {
        return FAIL(obj->error, "'%s' belongs to a free-form surface: export the level as polygons",
                    keyword);
    }
    return FAIL(obj->error, "'%.60s' is not an OBJ statement", keyword);
}

/* Returns the next line. A line that ends in a backslash is joined to the line after it. */
static char *next_statement(Lines *lines) {
    char *line = tr_next_obj_line(lines);
    for (size_t length = line != NULL ? strlen(line) : 0; length > 0 && line[length - 1] == '\\';) {
        const char *more = tr_next_obj_line(lines);
        line[length - 1] = ' ';
        if (more != NULL) {
            const size_t added = strlen(more);
            memmove(line + length, more, added + 1);
            length += added;
        }
    }
    return line;
}

static bool read_lines(Obj *obj) {
    for (char *line; (line = next_statement(&obj->lines)) != NULL;) {
        char *keyword = tr_next_word(&line);
        if (keyword != NULL && !read_statement(obj, tr_to_lower(keyword), line)) {
            return FAIL_IN(obj->error, "line %d", obj->lines.number);
        }
    }
    return (uint64_t)obj->highest_index <= obj->writer.vertices ||
           FAIL(obj->error, "line %d: face: index %ld is out of range; there are %zu vertices",
                obj->highest_line, obj->highest_index, (size_t)obj->writer.vertices);
}

/* OBJ has no end mark. A file with no final newline counts as truncated if it also stops within a
 * corner, or has not used its last vertex. */
static bool check_last_line(const Obj *obj) {
    const bool has_unused_vertex =
        (uint64_t)obj->highest_index < obj->writer.vertices && !obj->has_lines;
    return !(has_unused_vertex || obj->seems_truncated) ||
           FAIL(obj->error, "line %d: " TRUNCATED_LAST_LINE, obj->lines.number);
}

bool tr_read_obj(LoadContext *load) {
    if (!tr_decode_text(&load->bytes, load->error) || !check_size(load->bytes.items, load->error)) {
        return false;
    }
    char *text = load->bytes.items;
    const bool is_unterminated = lacks_final_newline(&load->bytes);
    Obj obj = {
        .writer = tr_obj_begin(load), .error = load->error, .lines = {text, 0}, .object = ""};
    return tr_obj_finish(&obj.writer,
                         read_lines(&obj) && (!is_unterminated || check_last_line(&obj)));
}
