#include "level/assimp/obj_writer.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

/* Assimp keeps floats, so vertices are written relative to a point near the first, on a grid of
 * this size. */
#define ORIGIN_GRID 2048.0

#define DECIMALS 9
#define DECIMAL_STEPS 1e9 /* in one unit */

/* The time to cut a polygon up grows with the square of this. */
#define MAX_FACE_CORNERS 10000U

static bool write_text(Feed *feed, const char *text) {
    return tr_list_append(&feed->source.bytes, text, strlen(text), 1, feed->error);
}

/* Writes a space and a count, with a point before its last `decimals` digits. printf would follow
 * the locale, and take most of a large level's time. */
static bool write_digits(Feed *feed, bool is_negative, uint64_t count, int decimals) {
    char text[32];
    char *start = text + sizeof text;
    for (; decimals > 0 && count % 10 == 0; decimals--) {
        count /= 10;
    }
    for (int place = 0; count > 0 || place <= decimals; place++, count /= 10) {
        if (place == decimals && place > 0) {
            *--start = '.';
        }
        *--start = (char)('0' + count % 10);
    }
    if (is_negative) {
        *--start = '-';
    }
    *--start = ' ';
    return tr_list_append(&feed->source.bytes, start, (size_t)(text + sizeof text - start), 1,
                          feed->error);
}

static bool write_number(Feed *feed, double value) {
    return write_digits(feed, value < 0, (uint64_t)llround(fabs(value) * DECIMAL_STEPS), DECIMALS);
}

Feed tr_feed_begin(const Reading *reading) {
    return (Feed){
        .source = {.reading = reading, .format = "obj"}, .error = reading->error, .name = ""};
}

static double near_on_grid(double x) { return round(x / ORIGIN_GRID) * ORIGIN_GRID; }

bool tr_feed_vertex(Feed *feed, const double point[3], const double *tint) {
    for (int i = 0; i < 3; i++) {
        if (!(fabs(point[i]) <= TREAD_MAX_COORDINATE)) {
            return FAIL(feed->error, isfinite(point[i])
                                         ? "a vertex is beyond the coordinate limit of 1e9"
                                         : "a vertex is NaN or infinite");
        }
    }
    TreadVec3 *origin = &feed->source.origin;
    if (feed->vertices++ == 0) {
        *origin =
            (TreadVec3){near_on_grid(point[0]), near_on_grid(point[1]), near_on_grid(point[2])};
    }
    feed->source.is_tinted = tint != NULL;
    bool is_written = write_text(feed, "v") && write_number(feed, point[0] - origin->x) &&
                      write_number(feed, point[1] - origin->y) &&
                      write_number(feed, point[2] - origin->z);
    for (int i = 0; i < 3 && tint != NULL; i++) {
        is_written = is_written && write_number(feed, fmin(fmax(tint[i], 0), 1));
    }
    return is_written && write_text(feed, "\n");
}

bool tr_feed_typed_vertex(Feed *feed, char **rest) {
    double point[3];
    for (int i = 0; i < 3; i++) {
        const char *word = tr_next_word(rest);
        if (!tread_parse_number(word != NULL ? word : "", &point[i], feed->error)) {
            return FAIL_IN(feed->error, "vertex");
        }
    }
    return tr_feed_vertex(feed, point, NULL);
}

/* As a group, since Assimp searches all the objects so far for each new one. */
static bool write_name(Feed *feed) {
    List *names = &feed->source.names;
    const char *name = feed->name;
    feed->name = NULL;
    return write_text(feed, "g") && write_digits(feed, false, names->count, 0) &&
           write_text(feed, "\n") && tr_list_append(names, &name, 1, sizeof name, feed->error);
}

bool tr_feed_corner(Feed *feed, uint64_t vertex) {
    feed->last_vertices[0] = feed->last_vertices[1];
    feed->last_vertices[1] = vertex;
    if (feed->corners++ == 0 &&
        !((feed->name == NULL || write_name(feed)) && write_text(feed, "f"))) {
        return false;
    }
    return feed->corners <= MAX_FACE_CORNERS
               ? write_digits(feed, false, vertex + 1, 0)
               : FAIL(feed->error, "a face has more than the limit of 10,000 corners");
}

bool tr_feed_face(Feed *feed) {
    if (feed->corners < 3) {
        return FAIL(feed->error, "a face needs at least 3 vertices; is the file truncated?");
    }
    feed->triangles += feed->corners - 2;
    feed->source.corners += feed->corners;
    feed->corners = 0;
    return tr_check_counts(feed->triangles, feed->vertices, feed->source.names.count,
                           feed->error) &&
           write_text(feed, "\n");
}

static int digits_of(uint64_t number) { return snprintf(NULL, 0, "%" PRIu64, number); }

bool tr_feed_seems_cut(const Feed *feed, uint64_t first) {
    const uint64_t last = feed->last_vertices[1] + first;
    return last > 0 && 10 * last < feed->vertices + first &&
           digits_of(last) < digits_of(feed->last_vertices[0] + first);
}

bool tr_feed_statement(Feed *feed, const char *keyword, const char *rest) {
    return write_text(feed, keyword) && write_text(feed, " ") && write_text(feed, rest) &&
           write_text(feed, "\n");
}

bool tr_feed_finish(Feed *feed, bool is_whole) {
    const bool is_read = is_whole && (feed->triangles == 0 || tr_import_source(&feed->source));
    free(feed->source.bytes.items);
    free(feed->source.names.items);
    return is_read;
}
