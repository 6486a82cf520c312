/* PLY files. Assimp reads a truncated one as a smaller level or never returns, and takes a word
 * that is no number for zero. */
#include "level/assimp/obj_writer.h"
#include "level/assimp/ply_header.h"
#include "level/readers.h"

#include <math.h>
#include <stdlib.h>

#define GAMMA 2.2 /* of the colours, which are sRGB */

#define TRUNCATED "it is truncated: it holds less than its header promises"

typedef struct Ply {
    Feed feed;
    Header header;
    Lines lines;     /* a binary body is their rest... */
    const char *end; /* ...up to here */
    char *line;      /* what is left of a text record */
    bool is_open_ended;
} Ply;

static bool take_binary(Ply *ply, const Type *type, double *value) {
    unsigned char bytes[8] = {0};
    if (type->bytes > (size_t)(ply->end - ply->lines.rest)) {
        return FAIL(ply->feed.error, TRUNCATED);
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

/* A text value that is not `needed` may be anything, as normals often are NaN. */
static bool take_value(Ply *ply, const Type *type, bool is_needed, double *value) {
    if (!ply->header.is_text) {
        return take_binary(ply, type, value);
    }
    const char *word = tr_next_word(&ply->line);
    return word != NULL ? !is_needed || tread_parse_number(word, value, ply->feed.error)
                        : FAIL(ply->feed.error, TRUNCATED);
}

static bool is_count_below(double value, double end) {
    return value >= 0 && value < end && value == floor(value);
}

static bool take_corner(Ply *ply, double index) {
    const uint64_t count = ply->header.vertex_count;
    return is_count_below(index, (double)count)
               ? tr_feed_corner(&ply->feed, (uint64_t)index)
               : FAIL(ply->feed.error, "index %s is out of range; there are %zu vertices",
                      tread_format_number(index).text, (size_t)count);
}

static bool take_list(Ply *ply, const Property *property) {
    const bool is_face = property->use == USE_CORNERS;
    double length = 0;
    if (!take_value(ply, property->length_type, true, &length)) {
        return false;
    }
    if (!is_count_below(length, UINT32_MAX)) {
        return FAIL(ply->feed.error, "a list's length is not a count");
    }
    for (uint32_t i = 0; i < (uint32_t)length; i++) {
        double value = 0;
        if (!take_value(ply, property->type, is_face, &value) ||
            (is_face && !take_corner(ply, value))) {
            return false;
        }
    }
    return !is_face || tr_feed_face(&ply->feed);
}

static bool take_vertex(Ply *ply, const Element *element, double *values) {
    const bool is_tinted =
        ply->feed.source.reading->with_colors && (element->uses & COLOR_USES) == COLOR_USES;
    for (Use use = USE_RED; use <= USE_BLUE && is_tinted; use++) {
        values[use] = pow(values[use], GAMMA);
    }
    return (element->uses & POINT_USES) == POINT_USES
               ? tr_feed_vertex(&ply->feed, values, is_tinted ? values + USE_RED : NULL)
               : FAIL(ply->feed.error, "it lacks x, y or z");
}

static bool take_record(Ply *ply, const Element *element) {
    double values[USE_NONE + 1] = {0};
    for (size_t i = element->first; i < element->end; i++) {
        const Property *property = (const Property *)ply->header.properties.items + i;
        if (property->length_type != NULL
                ? !take_list(ply, property)
                : !take_value(ply, property->type, property->use != USE_NONE,
                              &values[property->use])) {
            return false;
        }
        if ((1U << property->use & COLOR_USES) != 0 && property->type->kind != REAL) {
            values[property->use] /= ldexp(1, 8 * (int)property->type->bytes) - 1;
        }
    }
    if (ply->header.is_text && tr_next_word(&ply->line) != NULL) {
        return FAIL(ply->feed.error, "it has more values than the header gives it");
    }
    return strcmp(element->name, "vertex") != 0 || take_vertex(ply, element, values);
}

/* A text record is the next line that is not blank. */
static bool find_record(Ply *ply) {
    do {
        ply->line = tr_next_line(&ply->lines, "");
    } while (ply->line != NULL && *ply->line == '\0');
    return ply->line != NULL || FAIL(ply->feed.error, TRUNCATED);
}

static bool is_at_open_end(const Ply *ply) {
    return ply->header.is_text && ply->is_open_ended && ply->lines.rest == ply->end;
}

static bool take_body(Ply *ply) {
    for (size_t e = 0; e < ply->header.elements.count; e++) {
        const Element *element = (const Element *)ply->header.elements.items + e;
        for (uint64_t i = 0; i < element->count && element->first < element->end; i++) {
            if ((ply->header.is_text && !find_record(ply)) || !take_record(ply, element)) {
                return FAIL_IN(ply->feed.error, "%.60s %zu%s", element->name, (size_t)i,
                               is_at_open_end(ply) ? ", where it is truncated" : "");
            }
        }
    }
    if (is_at_open_end(ply) && tr_feed_seems_cut(&ply->feed, 0)) {
        return FAIL(ply->feed.error, OPEN_END);
    }
    if (ply->feed.vertices != ply->header.vertex_count) {
        return FAIL(ply->feed.error, "its vertices lack x, y and z");
    }
    return ply->lines.rest + strspn(ply->lines.rest, " \t\r\n") == ply->end ||
           FAIL(ply->feed.error, "it holds more than its header promises");
}

bool tr_read_ply(Reading *reading) {
    tr_drop_byte_order_mark(&reading->bytes);
    char *start = reading->bytes.items;
    Ply ply = {.feed = tr_feed_begin(reading),
               .lines = {start, 0},
               .end = start + reading->bytes.count,
               .is_open_ended = is_open_ended(&reading->bytes)};
    const bool is_whole =
        tr_read_ply_header(&ply.lines, &ply.header, reading->error) && take_body(&ply);
    free(ply.header.elements.items);
    free(ply.header.properties.items);
    return tr_feed_finish(&ply.feed, is_whole);
}
