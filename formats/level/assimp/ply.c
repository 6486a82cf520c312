/* Reads PLY files. Assimp reads a truncated file as a smaller level or never returns, and reads a
 * word that is not a number as zero. */
#include "level/assimp/obj_writer.h"
#include "level/assimp/ply_header.h"
#include "level/readers.h"

#include <math.h>
#include <stdlib.h>

#define GAMMA 2.2 /* PLY colours are in sRGB. */

#define TRUNCATED "it is truncated: it holds less than its header promises"

typedef struct Ply {
    ObjWriter writer;
    PlyHeader header;
    Lines lines;     /* The unread text. A binary body runs from `lines.rest` to `end`. */
    const char *end; /* The end of the file's bytes. */
    char *line;      /* The unread part of the current text record. */
    bool lacks_final_newline;
} Ply;

static bool read_binary(Ply *ply, const PlyType *type, double *value) {
    unsigned char bytes[8] = {0};
    if (type->bytes > (size_t)(ply->end - ply->lines.rest)) {
        return FAIL(ply->writer.error, TRUNCATED);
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
    return word != NULL ? !is_needed || tread_parse_number(word, value, ply->writer.error)
                        : FAIL(ply->writer.error, TRUNCATED);
}

static bool is_count_below(double value, double end) {
    return value >= 0 && value < end && value == floor(value);
}

static bool read_corner(Ply *ply, double index) {
    const uint64_t count = ply->header.vertex_count;
    return is_count_below(index, (double)count)
               ? tr_obj_write_corner(&ply->writer, (uint64_t)index)
               : FAIL(ply->writer.error, "index %s is out of range; there are %zu vertices",
                      tread_format_number(index).text, (size_t)count);
}

static bool read_list(Ply *ply, const PlyProperty *property) {
    const bool is_face = property->use == USE_CORNERS;
    double length = 0;
    if (!read_value(ply, property->length_type, true, &length)) {
        return false;
    }
    if (!is_count_below(length, UINT32_MAX)) {
        return FAIL(ply->writer.error, "a list's length is not a count");
    }
    for (uint32_t i = 0; i < (uint32_t)length; i++) {
        double value = 0;
        if (!read_value(ply, property->type, is_face, &value) ||
            (is_face && !read_corner(ply, value))) {
            return false;
        }
    }
    return !is_face || tr_obj_end_face(&ply->writer);
}

static bool read_vertex(Ply *ply, const PlyElement *element, double *values) {
    const bool has_vertex_colors =
        ply->writer.input.load->with_colors && (element->uses & COLOR_USES) == COLOR_USES;
    for (PlyUse use = USE_RED; use <= USE_BLUE && has_vertex_colors; use++) {
        values[use] = pow(values[use], GAMMA);
    }
    return (element->uses & POINT_USES) == POINT_USES
               ? tr_obj_write_vertex(&ply->writer, values,
                                     has_vertex_colors ? values + USE_RED : NULL)
               : FAIL(ply->writer.error, "it lacks x, y or z");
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
        return FAIL(ply->writer.error, "it has more values than the header gives it");
    }
    return strcmp(element->name, "vertex") != 0 || read_vertex(ply, element, values);
}

/* A text record is the next line that is not blank. */
static bool find_record(Ply *ply) {
    do {
        ply->line = tr_next_line(&ply->lines, "");
    } while (ply->line != NULL && *ply->line == '\0');
    return ply->line != NULL || FAIL(ply->writer.error, TRUNCATED);
}

static bool is_at_unterminated_end(const Ply *ply) {
    return ply->header.is_text && ply->lacks_final_newline && ply->lines.rest == ply->end;
}

static bool read_body(Ply *ply) {
    for (size_t e = 0; e < ply->header.elements.count; e++) {
        const PlyElement *element = (const PlyElement *)ply->header.elements.items + e;
        for (uint64_t i = 0; i < element->count && element->first < element->end; i++) {
            if ((ply->header.is_text && !find_record(ply)) || !read_record(ply, element)) {
                return FAIL_IN(ply->writer.error, "%.60s %zu%s", element->name, (size_t)i,
                               is_at_unterminated_end(ply) ? ", where it is truncated" : "");
            }
        }
    }
    if (is_at_unterminated_end(ply) && tr_obj_seems_truncated(&ply->writer, 0)) {
        return FAIL(ply->writer.error, TRUNCATED_LAST_LINE);
    }
    if (ply->writer.vertices != ply->header.vertex_count) {
        return FAIL(ply->writer.error, "its vertices lack x, y and z");
    }
    return ply->lines.rest + strspn(ply->lines.rest, " \t\r\n") == ply->end ||
           FAIL(ply->writer.error, "it holds more than its header promises");
}

bool tr_read_ply(LoadContext *load) {
    tr_drop_byte_order_mark(&load->bytes);
    char *start = load->bytes.items;
    Ply ply = {.writer = tr_obj_begin(load),
               .lines = {start, 0},
               .end = start + load->bytes.count,
               .lacks_final_newline = lacks_final_newline(&load->bytes)};
    const bool is_complete =
        tr_read_ply_header(&ply.lines, &ply.header, load->error) && read_body(&ply);
    free(ply.header.elements.items);
    free(ply.header.properties.items);
    return tr_obj_finish(&ply.writer, is_complete);
}
