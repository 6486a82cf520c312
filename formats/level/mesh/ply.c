/* Reads PLY files, as text or binary. */
#include "level/mesh/indexed_mesh.h"
#include "level/mesh/ply_header.h"
#include "level/mesh/vertex.h"
#include "level/readers.h"

#include <math.h>
#include <stdlib.h>

#define TRUNCATED "it is truncated: it holds less than its header promises"

typedef struct Ply {
    IndexedMesh mesh;
    TreadError *error;
    PlyHeader header;
    Lines lines;          /* The unread text. A binary body runs from `lines.rest` to `end`. */
    const char *end;      /* The end of the file's bytes. */
    char *line;           /* The unread part of the current text record. */
    bool is_unterminated; /* The text does not end in a line break. */
} Ply;

static bool read_binary(Ply *ply, const PlyType *type, double *value) {
    unsigned char bytes[8] = {0};
    if (type->bytes > (size_t)(ply->end - ply->lines.rest)) {
        return FAIL(ply->error, TRUNCATED);
    }
    for (size_t i = 0; i < type->bytes; i++) {
        bytes[ply->header.is_big_endian ? type->bytes - 1 - i : i] =
            (unsigned char)*ply->lines.rest++;
    }
    const uint64_t bits = read_unsigned(bytes, type->bytes);
    const double range = ldexp(1, 8 * (int)type->bytes);
    if (type->kind != REAL) {
        *value = (double)bits - (type->kind == SIGNED && (double)bits >= range / 2 ? range : 0);
    } else if (type->bytes == sizeof(float)) {
        *value = float_of(bits);
    } else {
        memcpy(value, &bits, sizeof *value);
    }
    return true;
}

/* A text value that is not needed is not parsed, because normals are often NaN. */
static bool read_value(Ply *ply, const PlyType *type, bool is_needed, double *value) {
    if (!ply->header.is_text) {
        return read_binary(ply, type, value);
    }
    const char *word = tr_next_word(&ply->line);
    return word != NULL ? !is_needed || tread_parse_number(word, value, ply->error)
                        : FAIL(ply->error, TRUNCATED);
}

static bool is_count_below(double value, double end) {
    return value >= 0 && value < end && value == floor(value);
}

static bool read_corner(Ply *ply, double index) {
    const uint64_t count = ply->header.vertex_count;
    return is_count_below(index, (double)count)
               ? tr_mesh_add_corner(&ply->mesh, (uint32_t)index)
               : FAIL(ply->error, "index %s is out of range; there are %zu vertices",
                      tread_format_number(index).text, (size_t)count);
}

static bool read_list(Ply *ply, const PlyProperty *property) {
    const bool is_face = property->use == USE_CORNERS;
    double length = 0;
    if (!read_value(ply, property->length_type, true, &length)) {
        return false;
    }
    if (!is_count_below(length, UINT32_MAX)) {
        return FAIL(ply->error, "a list's length is not a count");
    }
    for (uint32_t i = 0; i < (uint32_t)length; i++) {
        double value = 0;
        if (!read_value(ply, property->type, is_face, &value) ||
            (is_face && !read_corner(ply, value))) {
            return false;
        }
    }
    return !is_face || tr_mesh_end_face(&ply->mesh);
}

static bool read_vertex(Ply *ply, const PlyElement *element, const double *values) {
    const bool is_tinted =
        ply->mesh.builder.load->with_colors && (element->uses & COLOR_USES) == COLOR_USES;
    float tint[3];
    for (size_t i = 0; i < 3 && is_tinted; i++) {
        tint[i] = (float)pow(fmin(fmax(values[USE_RED + i], 0), 1), SRGB_GAMMA);
    }
    const TreadVec3 point = {values[USE_X], values[USE_Y], values[USE_Z]};
    return (element->uses & POINT_USES) == POINT_USES
               ? tr_mesh_add_vertex(&ply->mesh, point, is_tinted ? tint : NULL)
               : FAIL(ply->error, "it lacks x, y or z");
}

static bool read_record(Ply *ply, const PlyElement *element) {
    double values[USE_NONE + 1] = {0};
    for (size_t i = element->first; i < element->end; i++) {
        const PlyProperty *property = (const PlyProperty *)ply->header.properties.items + i;
        if (property->length_type != NULL
                ? !read_list(ply, property)
                : !read_value(ply, property->type, property->use != USE_NONE,
                              &values[property->use])) {
            return false;
        }
        if ((1U << property->use & COLOR_USES) != 0 && property->type->kind != REAL) {
            values[property->use] /= ldexp(1, 8 * (int)property->type->bytes) - 1;
        }
    }
    if (ply->header.is_text && tr_next_word(&ply->line) != NULL) {
        return FAIL(ply->error, "it has more values than the header gives it");
    }
    return strcmp(element->name, "vertex") != 0 || read_vertex(ply, element, values);
}

/* A text record is the next line that is not blank. */
static bool find_record(Ply *ply) {
    do {
        ply->line = tr_next_line(&ply->lines, "");
    } while (ply->line != NULL && *ply->line == '\0');
    return ply->line != NULL || FAIL(ply->error, TRUNCATED);
}

static bool is_at_unterminated_end(const Ply *ply) {
    return ply->header.is_text && ply->is_unterminated && ply->lines.rest == ply->end;
}

static bool read_body(Ply *ply) {
    for (size_t e = 0; e < ply->header.elements.count; e++) {
        const PlyElement *element = (const PlyElement *)ply->header.elements.items + e;
        for (uint64_t i = 0; i < element->count && element->first < element->end; i++) {
            if ((ply->header.is_text && !find_record(ply)) || !read_record(ply, element)) {
                return FAIL_IN(ply->error, "%.60s %zu%s", element->name, (size_t)i,
                               is_at_unterminated_end(ply) ? ", where it is truncated" : "");
            }
        }
    }
    if (ply->mesh.points.count != ply->header.vertex_count) {
        return FAIL(ply->error, "its vertices lack x, y and z");
    }
    const char *rest = ply->lines.rest + strspn(ply->lines.rest, " \t\r\n");
    return rest == ply->end || FAIL(ply->error, "it holds more than its header promises");
}

static void drop_blend_mask(List *tints) {
    TintTally tally = {0};
    for (size_t i = 0; i < tints->count; i += 3) {
        tr_tally_tint(&tally, &(BaseColor){.color = {1, 1, 1}}, (const float *)tints->items + i);
    }
    tints->count = tr_is_blend_mask(&tally) ? 0 : tints->count;
}

static bool add_part(IndexedMesh *mesh) {
    drop_blend_mask(&mesh->tints);
    const float shade = mesh->tints.count > 0 ? 1 : DEFAULT_GREY;
    const BaseColor material = {.color = {shade, shade, shade}};
    tr_part_begin(&mesh->builder, "", &mesh->builder.load->root);
    return tr_mesh_build_faces(mesh, 0, mesh->face_ends.count, &material) &&
           tr_part_finish(&mesh->builder, false, NO_ANIMATED_NODE) &&
           tr_part_builder_finish(&mesh->builder);
}

bool tr_read_ply(LoadContext *load) {
    tr_drop_byte_order_mark(&load->bytes);
    char *start = load->bytes.items;
    const size_t text_size = tr_unpadded_size(&load->bytes);
    Ply ply = {.mesh.builder.load = load,
               .error = load->error,
               .lines = {start, 0},
               .is_unterminated = lacks_final_newline(start, text_size)};
    bool is_read = tr_read_ply_header(&ply.lines, &ply.header, load->error);
    ply.end = start + (ply.header.is_text ? text_size : load->bytes.count);
    is_read = is_read && read_body(&ply) && add_part(&ply.mesh);
    free(ply.header.elements.items);
    free(ply.header.properties.items);
    tr_mesh_release(&ply.mesh);
    return is_read;
}
