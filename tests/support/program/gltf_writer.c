#include "gltf_writer.h"

#include <stdio.h>

#define MAX_JSON 16384

static float numbers[4096];
static size_t numbers_used;
static char accessors[MAX_JSON];
static LoadedLevel current;

static void append_accessor(const char *type, size_t count, const float *added,
                            size_t added_count) {
    const size_t length = strlen(accessors);
    snprintf(accessors + length, sizeof accessors - length,
             "%s{'bufferView':0,'byteOffset':%zu,'componentType':5126,'count':%zu,'type':'%s'}",
             length > 0 ? "," : "", numbers_used * sizeof(float), count, type);
    assert_that(numbers_used + added_count <= COUNT_OF(numbers));
    memcpy(numbers + numbers_used, added, added_count * sizeof(float));
    numbers_used += added_count;
}

static void append_cube(bool is_inverted) {
    static const float square[6][2] = {{-1, -1}, {1, -1}, {1, 1}, {-1, -1}, {1, 1}, {-1, 1}};
    float corners[3 * 36];
    for (size_t i = 0; i < 36; i++) {
        const size_t axis = i / 12;
        const bool is_far = i / 6 % 2 == 1;
        corners[3 * i + axis] = is_far ? 1 : -1;
        corners[3 * i + (axis + 1) % 3] = square[i % 6][is_far == is_inverted];
        corners[3 * i + (axis + 2) % 3] = square[i % 6][is_far != is_inverted];
    }
    append_accessor("VEC3", 36, corners, COUNT_OF(corners));
}

static void begin_file(void) {
    static const float squares[] = {-1, 0, -1, -1, 0, 1, 1, 0, 1, -1, 0, -1, 1, 0, 1, 1, 0, -1,
                                    -1, 2, -1, -1, 2, 1, 1, 2, 1, -1, 2, -1, 1, 2, 1, 1, 2, -1};
    if (numbers_used == 0) {
        append_cube(false);
        append_accessor("VEC3", 6, squares, 18);
        append_cube(true);
        append_accessor("VEC3", 12, squares, 36);
    }
}

void add_accessor(const char *type, size_t count, const float *added, size_t number_count) {
    begin_file();
    append_accessor(type, count, added, number_count);
}

void write_json(const char *name, char *json) {
    for (char *quote = json; (quote = strchr(quote, '\'')) != NULL;) {
        *quote = '"';
    }
    write_text(name, json);
}

#define MESH(accessor) "{'primitives':[{'attributes':{'POSITION':" accessor "}}]}"

void write_scene(int root_count, const char *format, ...) {
    static char members[MAX_JSON];
    static char json[3 * MAX_JSON];
    char roots[256] = "0";
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(members, sizeof members, format, arguments);
    va_end(arguments);
    for (int i = 1; i < root_count; i++) {
        snprintf(roots + strlen(roots), sizeof roots - strlen(roots), ",%d", i);
    }
    begin_file();
    const size_t size = numbers_used * sizeof(float);
    snprintf(json, sizeof json,
             "{'asset':{'version':'2.0'},'scenes':[{'nodes':[%s]}],%s,%s'accessors':[%s],"
             "'bufferViews':[{'buffer':0,'byteLength':%zu}],"
             "'buffers':[{'uri':'level.bin','byteLength':%zu}]}",
             roots, members,
             strstr(members, "'meshes'") != NULL
                 ? ""
                 : "'meshes':[" MESH(CUBE) "," MESH(SQUARE) "," MESH(INVERTED_CUBE) "," MESH(
                       TWO_SQUARES) "],",
             accessors, size, size);
    write_json("level.gltf", json);
    write_bytes("level.bin", numbers, size);
    numbers_used = 0;
    accessors[0] = '\0';
}

__attribute__((destructor)) static void free_level(void) {
    tread_query_destroy(current.query);
    tread_world_destroy(current.world);
    tread_level_destroy(current.level);
    current = (LoadedLevel){0};
}

LoadedLevel load_level(const char *path) {
    const TreadLevelOptions options = {.scale = 1, .with_colors = true};
    TreadError error;
    free_level();
    assert_ok(tread_world_create(NULL, &current.world));
    assert_ok(tread_query_create(tread_world_scene(current.world), NULL, &current.query));
    if (!tread_level_load(path, &options, &current.level, &error) ||
        !tread_level_populate(current.level, current.world, &error)) {
        FAIL_TEST("%s", error.message);
    }
    return current;
}

const TreadPart *part_named(LoadedLevel loaded, const char *name) {
    const TreadPart *part = tread_level_part_of(loaded.level, tread_level_find(loaded.level, name));
    if (part == NULL) {
        FAIL_TEST("the level has no part named '%s'", name);
    }
    return part;
}

const char *warnings_of(LoadedLevel loaded) {
    static char text[MAX_JSON];
    text[0] = '\0';
    for (size_t i = 0; tread_level_warning(loaded.level, i) != NULL; i++) {
        snprintf(text + strlen(text), sizeof text - strlen(text), "%s\n",
                 tread_level_warning(loaded.level, i));
    }
    return text;
}

const TreadPart *part_at(LoadedLevel loaded, uint32_t kinds, TreadVec3 point) {
    const TreadConvex probe = tread_sphere(0.01);
    TreadFilter filter = tread_default_filter();
    filter.kinds = kinds;
    TreadBodyId body = TREAD_NO_BODY;
    uint32_t count = 0;
    assert_ok(tread_overlap(loaded.query, &probe, pose_at(point), filter, &body, 1, &count));
    return tread_level_part_of(loaded.level, body);
}
