#include "level/assimp/obj_writer.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

/* Assimp keeps floats, so vertices are written relative to a point near the first vertex. That
 * point is on a grid of this size. */
#define ORIGIN_GRID 2048.0

#define DECIMALS 9
#define DECIMAL_STEPS 1e9 /* Ten to the power of DECIMALS. */

/* The time to triangulate a polygon grows with the square of its number of corners. */
#define MAX_FACE_CORNERS 10000U

static bool write_text(ObjWriter *writer, const char *text) {
    return tr_list_append(&writer->input.bytes, text, strlen(text), 1, writer->error);
}

/* Writes a space and `count`, with a point before the last `decimals` digits. printf would follow
 * the locale, and would take most of a large level's loading time. */
static bool write_digits(ObjWriter *writer, bool is_negative, uint64_t count, int decimals) {
    char text[32];
    char *start = text + sizeof text;
    for (; decimals > 0 && count % 10 == 0; decimals--) {
        count /= 10;
    }
    for (int position = 0; count > 0 || position <= decimals; position++, count /= 10) {
        if (position == decimals && position > 0) {
            *--start = '.';
        }
        *--start = (char)('0' + count % 10);
    }
    if (is_negative) {
        *--start = '-';
    }
    *--start = ' ';
    return tr_list_append(&writer->input.bytes, start, (size_t)(text + sizeof text - start), 1,
                          writer->error);
}

static bool write_number(ObjWriter *writer, double value) {
    return write_digits(writer, value < 0, (uint64_t)llround(fabs(value) * DECIMAL_STEPS),
                        DECIMALS);
}

ObjWriter tr_obj_begin(const LoadContext *load) {
    return (ObjWriter){.input = {.load = load, .format = "obj"}, .error = load->error, .name = ""};
}

static double snap_to_grid(double x) { return round(x / ORIGIN_GRID) * ORIGIN_GRID; }

bool tr_obj_write_vertex(ObjWriter *writer, const double point[3], const double *tint) {
    for (int i = 0; i < 3; i++) {
        if (!(fabs(point[i]) <= TREAD_MAX_COORDINATE)) {
            return FAIL(writer->error, isfinite(point[i])
                                           ? "a vertex is beyond the coordinate limit of 1e9"
                                           : "a vertex is NaN or infinite");
        }
    }
    TreadVec3 *origin = &writer->input.origin;
    if (writer->vertices++ == 0) {
        *origin =
            (TreadVec3){snap_to_grid(point[0]), snap_to_grid(point[1]), snap_to_grid(point[2])};
    }
    writer->input.has_vertex_colors = tint != NULL;
    bool is_written = write_text(writer, "v") && write_number(writer, point[0] - origin->x) &&
                      write_number(writer, point[1] - origin->y) &&
                      write_number(writer, point[2] - origin->z);
    for (int i = 0; i < 3 && tint != NULL; i++) {
        is_written = is_written && write_number(writer, fmin(fmax(tint[i], 0), 1));
    }
    return is_written && write_text(writer, "\n");
}

bool tr_obj_copy_vertex(ObjWriter *writer, char **rest) {
    double point[3];
    for (int i = 0; i < 3; i++) {
        const char *word = tr_next_word(rest);
        if (!tread_parse_number(word != NULL ? word : "", &point[i], writer->error)) {
            return FAIL_IN(writer->error, "vertex");
        }
    }
    return tr_obj_write_vertex(writer, point, NULL);
}

/* Writes the name's index as a group, because for each new object Assimp searches all earlier
 * objects. */
static bool write_name(ObjWriter *writer) {
    List *names = &writer->input.names;
    const char *name = writer->name;
    writer->name = NULL;
    return write_text(writer, "g") && write_digits(writer, false, names->count, 0) &&
           write_text(writer, "\n") && tr_list_append(names, &name, 1, sizeof name, writer->error);
}

bool tr_obj_write_corner(ObjWriter *writer, uint64_t vertex) {
    writer->last_vertices[0] = writer->last_vertices[1];
    writer->last_vertices[1] = vertex;
    if (writer->corners++ == 0 &&
        !((writer->name == NULL || write_name(writer)) && write_text(writer, "f"))) {
        return false;
    }
    return writer->corners <= MAX_FACE_CORNERS
               ? write_digits(writer, false, vertex + 1, 0)
               : FAIL(writer->error, "a face has more than the limit of 10,000 corners");
}

bool tr_obj_end_face(ObjWriter *writer) {
    if (writer->corners < 3) {
        return FAIL(writer->error, "a face needs at least 3 vertices; is the file truncated?");
    }
    writer->triangles += writer->corners - 2;
    writer->input.corners += writer->corners;
    writer->corners = 0;
    return tr_check_counts(writer->triangles, writer->vertices, writer->input.names.count,
                           writer->error) &&
           write_text(writer, "\n");
}

static int digits_of(uint64_t number) { return snprintf(NULL, 0, "%" PRIu64, number); }

bool tr_obj_seems_truncated(const ObjWriter *writer, uint64_t first) {
    const uint64_t last = writer->last_vertices[1] + first;
    return last > 0 && 10 * last < writer->vertices + first &&
           digits_of(last) < digits_of(writer->last_vertices[0] + first);
}

bool tr_obj_write_statement(ObjWriter *writer, const char *keyword, const char *rest) {
    return write_text(writer, keyword) && write_text(writer, " ") && write_text(writer, rest) &&
           write_text(writer, "\n");
}

bool tr_obj_finish(ObjWriter *writer, bool is_complete) {
    const bool is_read =
        is_complete && (writer->triangles == 0 || tr_assimp_import(&writer->input));
    free(writer->input.bytes.items);
    free(writer->input.names.items);
    return is_read;
}
