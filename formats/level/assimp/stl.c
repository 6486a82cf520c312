/* Reads STL files. Assimp reads a truncated text file as a smaller level, and skips a bad facet. */
#include "level/assimp/obj_writer.h"
#include "level/readers.h"

#include <stdio.h>

#define COUNT_OFFSET 80U
#define HEADER_BYTES 84U
#define TRIANGLE_BYTES 50U

/* The keywords that start the lines of each facet in a text file, in order. */
static const char *const FACET_LINES[] = {"facet",  "outer",   "vertex",  "vertex",
                                          "vertex", "endloop", "endfacet"};

typedef struct Stl {
    ObjWriter writer;
    bool is_in_solid;
    size_t step; /* The index in FACET_LINES of the next line. */
} Stl;

static bool read_statement(Stl *stl, const char *keyword, char *rest) {
    ObjWriter *writer = &stl->writer;
    if (stl->step == 0 && tr_same_word(keyword, stl->is_in_solid ? "endsolid" : "solid")) {
        stl->is_in_solid = !stl->is_in_solid;
        writer->name = tr_trim(rest);
        return true;
    }
    const char *expected = stl->is_in_solid ? FACET_LINES[stl->step] : "solid";
    if (!tr_same_word(keyword, expected)) {
        return FAIL(writer->error, "expected '%s', not '%.60s'; is it truncated, or not STL?",
                    expected, keyword);
    }
    stl->step = (stl->step + 1) % (sizeof FACET_LINES / sizeof *FACET_LINES);
    if (stl->step == 0) {
        return tr_obj_write_corner(writer, writer->vertices - 3) &&
               tr_obj_write_corner(writer, writer->vertices - 2) &&
               tr_obj_write_corner(writer, writer->vertices - 1) && tr_obj_end_face(writer);
    }
    return strcmp(expected, "vertex") != 0 || tr_obj_copy_vertex(writer, &rest);
}

static bool read_lines(Stl *stl, Lines lines) {
    for (char *line; (line = tr_next_line(&lines, "")) != NULL;) {
        const char *keyword = tr_next_word(&line);
        if (keyword != NULL && !read_statement(stl, keyword, line)) {
            return FAIL_IN(stl->writer.error, "line %d%s", lines.number,
                           *lines.rest == '\0' ? ", where it is truncated" : "");
        }
    }
    return !stl->is_in_solid || FAIL(stl->writer.error, "it is truncated: it has no endsolid");
}

/* Some exporters pad the end of the file by less than one triangle, so such padding is ignored. */
static bool read_binary(const LoadContext *load) {
    AssimpInput input = {.load = load, .format = "stl", .bytes = load->bytes};
    if (input.bytes.count < HEADER_BYTES) {
        return FAIL(load->error, "it is truncated, or is not an STL file");
    }
    const uint64_t declared = read_unsigned((unsigned char *)input.bytes.items + COUNT_OFFSET, 4);
    const size_t present = (input.bytes.count - HEADER_BYTES) / TRIANGLE_BYTES;
    if (!tr_check_counts(declared, 0, 0, load->error)) {
        return FAIL_IN(load->error, "by its header, if it is an STL file");
    }
    if (present != declared) {
        return FAIL(load->error,
                    "it is truncated, or is not an STL file: it holds %zu triangles, and its "
                    "header promises %zu",
                    present, (size_t)declared);
    }
    input.bytes.count = HEADER_BYTES + present * TRIANGLE_BYTES;
    return present == 0 || tr_assimp_import(&input);
}

bool tr_precheck_stl(const char *path, TreadError *error) {
    unsigned char header[HEADER_BYTES] = {0};
    FILE *file = fopen(path, "rb");
    if (file == NULL) {
        return true; /* The attempt to read the file will report the error. */
    }
    const long size = fseek(file, 0, SEEK_END) == 0 ? ftell(file) : 0;
    const bool has_header =
        size > 0 && fseek(file, 0, SEEK_SET) == 0 && fread(header, sizeof header, 1, file) == 1;
    fclose(file);
    const uint64_t declared = read_unsigned(header + COUNT_OFFSET, 4);
    const bool is_binary =
        has_header && declared == (uint64_t)(size - HEADER_BYTES) / TRIANGLE_BYTES;
    return !is_binary || tr_check_counts(declared, 0, 0, error);
}

/* A binary file may start with "solid" too, but it has a zero byte in its count or its numbers. */
bool tr_read_stl(LoadContext *load) {
    if (strlen(load->bytes.items) < load->bytes.count) {
        return read_binary(load);
    }
    tr_drop_byte_order_mark(&load->bytes);
    Stl stl = {.writer = tr_obj_begin(load)};
    return tr_obj_finish(&stl.writer, read_lines(&stl, (Lines){load->bytes.items, 0}));
}
