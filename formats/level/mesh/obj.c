/* Reads OBJ files. OBJ has no end mark, so a file is taken as whole if each statement is. */
#include "level/mesh/indexed_mesh.h"
#include "level/mesh/mtl.h"
#include "level/mesh/obj_lines.h"
#include "level/mesh/vertex.h"
#include "level/readers.h"

#include <stdlib.h>

/* Consecutive faces that have the same names and the same material. */
typedef struct FaceRun {
    size_t first_face;
    const char *object, *group, *material; /* From the last `o`, `g` and `usemtl` statements. */
    bool starts_part;
} FaceRun;

typedef struct Obj {
    const LoadContext *load;
    TreadError *error;
    IndexedMesh mesh;
    MaterialLibrary library;
    List runs;
    FaceRun next_run; /* The run that the next face belongs to. */
    bool is_run_open; /* `next_run` is already the last of `runs`. */
    bool has_lines;   /* The present object or group has lines or points. */
    size_t parts;
    Lines lines;
    long highest_index; /* The highest index so far. A face may name a vertex that comes later. */
    int highest_line;
    bool is_unterminated; /* The text does not end in a line break. */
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
    const long vertices = (long)obj->mesh.points.count;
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
    return tr_mesh_add_corner(&obj->mesh, (uint32_t)(index - 1));
}

static bool open_run(Obj *obj) {
    obj->next_run.first_face = obj->mesh.face_ends.count;
    obj->parts += obj->next_run.starts_part;
    const bool is_added =
        tr_check_counts(0, 0, obj->parts, obj->error) &&
        tr_list_append(&obj->runs, &obj->next_run, 1, sizeof obj->next_run, obj->error);
    obj->next_run.starts_part = false;
    obj->is_run_open = true;
    return is_added;
}

static bool is_at_unterminated_end(const Obj *obj) {
    return obj->is_unterminated && *obj->lines.rest == '\0';
}

/* All the corners of a face have the same form, so a last corner without slashes has been cut. */
static bool read_face(Obj *obj, char *rest) {
    const char *slash = strrchr(rest, '/');
    if (is_at_unterminated_end(obj) && slash != NULL && strpbrk(slash, " \t") != NULL) {
        return FAIL(obj->error, "face: it is truncated within its last corner");
    }
    bool is_read = obj->is_run_open || open_run(obj);
    for (const char *word; is_read && (word = tr_next_word(&rest)) != NULL;) {
        is_read = read_index(obj, word);
    }
    return is_read && tr_mesh_end_face(&obj->mesh);
}

/* A group names its faces, unless their object's name gives them a role. */
static const char *name_of(const FaceRun *run) {
    const TreadHints hints = tread_name_hints(run->object, NULL);
    return hints.role != TREAD_ROLE_SOLID || hints.is_convex || hints.is_climbable ||
                   *run->group == '\0'
               ? run->object
               : run->group;
}

/* Loose edges beside faces are common and harmless, but an object of lines alone would vanish. */
static bool end_object(Obj *obj) {
    const char *name = name_of(&obj->next_run);
    const bool vanishes = obj->has_lines && obj->next_run.starts_part && *name != '\0' &&
                          tread_role_is_solid(tread_name_role(name));
    obj->has_lines = false;
    return !vanishes ||
           tr_warn(obj->load, "'%.100s' has only points or lines, which are left out", name);
}

static bool read_name(Obj *obj, const char *keyword, const char *name) {
    FaceRun *run = &obj->next_run;
    if (strcmp(keyword, "usemtl") == 0) {
        run->material = name;
    } else if (!end_object(obj)) {
        return false;
    } else {
        run->object = *keyword == 'o' ? name : run->object;
        run->group = *keyword == 'g' ? name : "";
        run->starts_part = true;
    }
    obj->is_run_open = false;
    return true;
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
    if (is_at_unterminated_end(obj) && is_one_of(keyword, " v vt vn ") &&
        !tr_warn(
            obj->load,
            "the file stops at line %d, among vertices and with no line break: it may be truncated",
            obj->lines.number)) {
        return false;
    }
    if (strcmp(keyword, "v") == 0) {
        TreadVec3 point;
        return tr_parse_vertex(&rest, &point, obj->error) &&
               tr_mesh_add_vertex(&obj->mesh, point, NULL);
    }
    if (strcmp(keyword, "f") == 0) {
        return read_face(obj, rest);
    }
    if (is_one_of(keyword, " o g usemtl ")) {
        return read_name(obj, keyword, tr_trim(rest));
    }
    if (is_one_of(keyword, " l p ")) {
        obj->has_lines = true;
        return true;
    }
    if (strcmp(keyword, "mtllib") == 0) {
        return !obj->load->with_colors || tr_read_mtl(&obj->library, obj->load, tr_trim(rest));
    }
    if (is_one_of(keyword, " vt vn vp s usemap maplib mg lod bevel c_interp "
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
            return FAIL_IN(obj->error, "line %d%s", obj->lines.number,
                           is_at_unterminated_end(obj) ? ", where it may be truncated" : "");
        }
    }
    return (size_t)obj->highest_index <= obj->mesh.points.count ||
           FAIL(obj->error, "line %d: face: index %ld is out of range; there are %zu vertices",
                obj->highest_line, obj->highest_index, obj->mesh.points.count);
}

/* Adds one part, made from the runs from `first` up to `end`. */
static bool add_part(Obj *obj, size_t first, size_t end) {
    const FaceRun *runs = obj->runs.items;
    if (tread_name_role(name_of(&runs[first])) == TREAD_ROLE_LEFT_OUT) {
        return true;
    }
    tr_part_begin(&obj->mesh.builder, name_of(&runs[first]), &obj->load->root);
    for (size_t i = first; i < end; i++) {
        const BaseColor material = tr_find_material(&obj->library, runs[i].material);
        const size_t end_face =
            i + 1 < obj->runs.count ? runs[i + 1].first_face : obj->mesh.face_ends.count;
        tr_part_use_material(&obj->mesh.builder, runs[i].material);
        if (!tr_mesh_build_faces(&obj->mesh, runs[i].first_face, end_face, &material)) {
            return false;
        }
    }
    return tr_part_finish(&obj->mesh.builder, false, NO_ANIMATED_NODE);
}

static bool add_parts(Obj *obj) {
    const FaceRun *runs = obj->runs.items;
    bool is_added = true;
    for (size_t first = 0, end = 1; is_added && first < obj->runs.count; first = end++) {
        while (end < obj->runs.count && !runs[end].starts_part) {
            end++;
        }
        is_added = add_part(obj, first, end);
    }
    return is_added;
}

bool tr_read_obj(LoadContext *load) {
    if (!tr_decode_text(&load->bytes, load->error) || !check_size(load->bytes.items, load->error)) {
        return false;
    }
    Obj obj = {.load = load,
               .error = load->error,
               .mesh.builder.load = load,
               .next_run = {0, "", "", "", true},
               .lines = {load->bytes.items, 0},
               .is_unterminated = lacks_final_newline(load->bytes.items, load->bytes.count)};
    const bool is_read = read_lines(&obj) && end_object(&obj) && add_parts(&obj) &&
                         tr_part_builder_finish(&obj.mesh.builder);
    tr_mesh_release(&obj.mesh);
    tr_material_library_release(&obj.library);
    free(obj.runs.items);
    return is_read;
}
