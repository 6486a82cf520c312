/* Reads STL files, as text or binary. */
#include "level/base_color.h"
#include "level/mesh/vertex.h"
#include "level/part_builder.h"
#include "level/readers.h"

#include <math.h>
#include <stdio.h>

#define COUNT_OFFSET 80U
#define HEADER_BYTES 84U
#define TRIANGLE_BYTES 50U
#define CORNERS_OFFSET 12U /* A binary triangle holds its normal, its corners and its colour. */
#define COLOR_OFFSET 48U
#define HAS_COLOR 0x8000U

/* The keywords that start the lines of each facet in a text file, in order. */
static const char *const FACET_LINES[] = {"facet",  "outer",   "vertex",  "vertex",
                                          "vertex", "endloop", "endfacet"};
#define FIRST_VERTEX_LINE 2U

typedef struct Stl {
    PartBuilder builder;
    bool is_in_solid;
    size_t solids;
    size_t step; /* The index in FACET_LINES of the next line. */
    TreadVec3 corners[3];
} Stl;

/* `color` has five bits each of red, green and blue, from the top, if it has HAS_COLOR. */
static uint32_t facet_color(uint64_t color) {
    BaseColor material = {.color = {DEFAULT_GREY, DEFAULT_GREY, DEFAULT_GREY}};
    for (unsigned i = 0; i < 3 && (color & HAS_COLOR) != 0; i++) {
        material.color[i] = (float)pow((double)(color >> (10 - 5 * i) & 31U) / 31, SRGB_GAMMA);
    }
    return tr_triangle_color(&material, NO_TINT, NULL);
}

static bool add_facet(PartBuilder *builder, const TreadVec3 corners[3], uint64_t color) {
    return tr_part_add_triangle(builder, &builder->load->root, corners,
                                builder->load->with_colors ? facet_color(color) : 0);
}

static bool read_solid_line(Stl *stl, const char *name) {
    PartBuilder *builder = &stl->builder;
    stl->is_in_solid = !stl->is_in_solid;
    if (stl->is_in_solid) {
        tr_part_begin(builder, name, &builder->load->root);
        return tr_check_counts(0, 0, ++stl->solids, builder->load->error);
    }
    return builder->part.triangle_count == 0 || builder->part.role == TREAD_ROLE_LEFT_OUT ||
           tr_part_finish(builder, false, NO_ANIMATED_NODE);
}

static bool read_statement(Stl *stl, const char *keyword, char *rest) {
    TreadError *error = stl->builder.load->error;
    if (stl->step == 0 && tr_same_word(keyword, stl->is_in_solid ? "endsolid" : "solid")) {
        return read_solid_line(stl, tr_trim(rest));
    }
    const char *expected = stl->is_in_solid ? FACET_LINES[stl->step] : "solid";
    if (!tr_same_word(keyword, expected)) {
        return FAIL(error, "expected '%s', not '%.60s'; is it truncated, or not STL?", expected,
                    keyword);
    }
    const size_t step = stl->step;
    stl->step = (step + 1) % (sizeof FACET_LINES / sizeof *FACET_LINES);
    if (strcmp(expected, "vertex") == 0) {
        TreadVec3 *corner = &stl->corners[step - FIRST_VERTEX_LINE];
        return tr_parse_vertex(&rest, corner, error) && tr_check_vertex(*corner, error);
    }
    return stl->step != 0 ||
           (tr_part_reserve(&stl->builder, 1) && add_facet(&stl->builder, stl->corners, 0));
}

static bool read_lines(Stl *stl, Lines lines) {
    TreadError *error = stl->builder.load->error;
    for (char *line; (line = tr_next_line(&lines, "")) != NULL;) {
        const char *keyword = tr_next_word(&line);
        if (keyword != NULL && !read_statement(stl, keyword, line)) {
            return FAIL_IN(error, "line %d%s", lines.number,
                           *lines.rest == '\0' ? ", where it is truncated" : "");
        }
    }
    return !stl->is_in_solid || FAIL(error, "it is truncated: it has no endsolid");
}

static bool read_triangle(PartBuilder *builder, const unsigned char *bytes) {
    TreadVec3 corners[3];
    for (size_t k = 0; k < 3; k++) {
        const unsigned char *p = bytes + CORNERS_OFFSET + 12 * k;
        corners[k] = tread_vec3(float_of(read_unsigned(p, 4)), float_of(read_unsigned(p + 4, 4)),
                                float_of(read_unsigned(p + 8, 4)));
        if (!tr_check_vertex(corners[k], builder->load->error)) {
            return false;
        }
    }
    return add_facet(builder, corners, read_unsigned(bytes + COLOR_OFFSET, 2));
}

/* Some exporters pad the end of the file by less than one triangle, so such padding is ignored. */
static bool read_binary(PartBuilder *builder) {
    const LoadContext *load = builder->load;
    const unsigned char *bytes = load->bytes.items;
    if (load->bytes.count < HEADER_BYTES) {
        return FAIL(load->error, "it is truncated, or is not an STL file");
    }
    const uint64_t declared = read_unsigned(bytes + COUNT_OFFSET, 4);
    const size_t present = (load->bytes.count - HEADER_BYTES) / TRIANGLE_BYTES;
    if (!tr_check_counts(declared, 0, 0, load->error)) {
        return FAIL_IN(load->error, "by its header, if it is an STL file");
    }
    if (present != declared) {
        return FAIL(load->error,
                    "it is truncated, or is not an STL file: it holds %zu triangles, and its "
                    "header promises %zu",
                    present, (size_t)declared);
    }
    tr_part_begin(builder, "", &load->root);
    if (!tr_part_reserve(builder, present)) {
        return false;
    }
    for (size_t i = 0; i < present; i++) {
        if (!read_triangle(builder, bytes + HEADER_BYTES + i * TRIANGLE_BYTES)) {
            return FAIL_IN(load->error, "triangle %zu", i + 1);
        }
    }
    return tr_part_finish(builder, false, NO_ANIMATED_NODE);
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
    Stl stl = {.builder.load = load};
    const bool is_binary = strlen(load->bytes.items) < tr_unpadded_size(&load->bytes);
    if (!is_binary) {
        tr_drop_byte_order_mark(&load->bytes);
    }
    const bool is_read =
        (is_binary ? read_binary(&stl.builder) : read_lines(&stl, (Lines){load->bytes.items, 0})) &&
        tr_part_builder_finish(&stl.builder);
    tr_part_builder_release(&stl.builder);
    return is_read;
}
