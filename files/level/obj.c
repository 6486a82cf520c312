/* Checks an OBJ file line by line, and writes it again in a form that Assimp reads right. Left to
 * itself, Assimp drops the vertex after a byte order mark, takes NaN, cuts names at a space, and
 * rounds a vertex 100 km out to the nearest 8 mm. */
#include "level/source.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Vertices are written relative to a point near the first, on a grid of this size. */
#define ORIGIN_GRID 2048.0

typedef struct Obj {
    Source *source;
    TreadError *error;
    Lines lines;
    long vertices;
    long highest_index; /* a face may name a vertex that comes later */
    int highest_line;
    const char *object, *name; /* the last `o`, and the name of the faces that follow */
    bool is_named;             /* that name has been written */
} Obj;

static bool write_text(Obj *obj, const char *text) {
    return tr_list_append(&obj->source->bytes, text, strlen(text), 1, obj->error);
}

static bool write_line(Obj *obj, const char *start, const char *rest) {
    return write_text(obj, start) && write_text(obj, rest) && write_text(obj, "\n");
}

static bool write_integer(Obj *obj, const char *before, long long value, const char *after) {
    char text[48];
    snprintf(text, sizeof text, "%s%lld%s", before, value, after);
    return write_text(obj, text);
}

/* As a count of billionths, which needs no decimal mark and so no locale. */
static bool write_coordinate(Obj *obj, double value) {
    const long long billionths = llround(fabs(value) * 1e9);
    char text[48];
    snprintf(text, sizeof text, " %s%lld.%09lld", value < 0 ? "-" : "", billionths / 1000000000,
             billionths % 1000000000);
    return write_text(obj, text);
}

static bool read_vertex(Obj *obj, char *rest) {
    double p[3];
    for (int i = 0; i < 3; i++) {
        const char *word = tr_next_word(&rest);
        if (!tread_parse_number(word != NULL ? word : "", &p[i], obj->error)) {
            return FAIL_IN(obj->error, "vertex");
        }
        if (fabs(p[i]) > TREAD_MAX_COORDINATE) {
            return FAIL(obj->error, "vertex: %s is beyond the limit of 1e9", word);
        }
    }
    TreadVec3 *origin = &obj->source->origin;
    if (obj->vertices++ == 0) {
        *origin = (TreadVec3){round(p[0] / ORIGIN_GRID) * ORIGIN_GRID,
                              round(p[1] / ORIGIN_GRID) * ORIGIN_GRID,
                              round(p[2] / ORIGIN_GRID) * ORIGIN_GRID};
    }
    return write_text(obj, "v") && write_coordinate(obj, p[0] - origin->x) &&
           write_coordinate(obj, p[1] - origin->y) && write_coordinate(obj, p[2] - origin->z) &&
           write_text(obj, "\n");
}

static bool write_name(Obj *obj) {
    List *names = &obj->source->names;
    obj->is_named = true;
    return write_integer(obj, "o ", (long long)names->count, "\n") &&
           tr_list_append(names, &obj->name, 1, sizeof obj->name, obj->error);
}

static bool read_index(Obj *obj, const char *word) {
    char *end = NULL;
    long index = strtol(word, &end, 10);
    if (end == word || (*end != '\0' && *end != '/')) {
        return FAIL(obj->error, "face: '%.60s' is not a vertex index", word);
    }
    if (index == 0 || index < -obj->vertices) {
        return FAIL(obj->error, "face: index %ld is out of range; indices start at 1", index);
    }
    index = index < 0 ? obj->vertices + index + 1 : index;
    if (index > obj->highest_index) {
        obj->highest_index = index;
        obj->highest_line = obj->lines.number;
    }
    return write_integer(obj, " ", index, "");
}

static bool read_face(Obj *obj, char *rest) {
    if ((!obj->is_named && !write_name(obj)) || !write_text(obj, "f")) {
        return false;
    }
    int corners = 0;
    for (const char *word; (word = tr_next_word(&rest)) != NULL; corners++) {
        if (!read_index(obj, word)) {
            return false;
        }
    }
    return corners >= 3
               ? write_text(obj, "\n")
               : FAIL(obj->error, "a face needs at least 3 vertices; is the file cut short?");
}

/* A group names its faces, unless their object's name gives them a role. */
static void read_name(Obj *obj, bool is_object, const char *name) {
    obj->object = is_object ? name : obj->object;
    obj->name =
        tread_name_role(obj->object) != TREAD_ROLE_SOLID || *name == '\0' ? obj->object : name;
    obj->is_named = false;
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
    if (obj->source->with_colors && is_one_of(keyword, " mtllib usemtl ")) {
        return write_line(obj, *keyword == 'u' ? "usemtl " : "mtllib ", tr_trim(rest));
    }
    if (strcmp(keyword, "v") == 0) {
        return read_vertex(obj, rest);
    }
    if (strcmp(keyword, "f") == 0) {
        return read_face(obj, rest);
    }
    if (is_one_of(keyword, " o g ")) {
        read_name(obj, *keyword == 'o', tr_trim(rest));
        return true;
    }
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

/* The next line, joined to those after it by a backslash at its end. */
static char *next_statement(Lines *lines) {
    char *line = tr_next_line(lines, "#");
    for (size_t length = line != NULL ? strlen(line) : 0; length > 0 && line[length - 1] == '\\';) {
        const char *more = tr_next_line(lines, "#");
        line[length - 1] = ' ';
        if (more != NULL) {
            const size_t added = strlen(more);
            memmove(line + length, more, added + 1);
            length += added;
        }
    }
    return line;
}

bool tr_prepare_obj(Source *source, TreadError *error) {
    if (!tr_read_text(source->path, MAX_LEVEL_MEBIBYTES, &source->text, error)) {
        return false;
    }
    Obj obj = {
        .source = source, .error = error, .lines = {source->text, 0}, .object = "", .name = ""};
    for (char *line; (line = next_statement(&obj.lines)) != NULL;) {
        char *keyword = tr_next_word(&line);
        if (keyword != NULL && !read_statement(&obj, tr_to_lower(keyword), line)) {
            return FAIL_IN(error, "line %d", obj.lines.number);
        }
    }
    if (obj.highest_index > obj.vertices) {
        return FAIL(error, "line %d: face: index %ld is out of range; there are %ld vertices",
                    obj.highest_line, obj.highest_index, obj.vertices);
    }
    return obj.highest_index > 0 || FAIL(error, "it has no triangles");
}
