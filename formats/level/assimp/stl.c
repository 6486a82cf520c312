/* STL files. Assimp reads a truncated text one as a smaller level, and passes over a bad facet. */
#include "level/assimp/obj_writer.h"
#include "level/readers.h"

#include <stdio.h>

#define COUNT_OFFSET 80U
#define HEADER_BYTES 84U
#define TRIANGLE_BYTES 50U

/* A text file's lines start with these in turn, from one facet to the next. */
static const char *const FACET_LINES[] = {"facet",  "outer",   "vertex",  "vertex",
                                          "vertex", "endloop", "endfacet"};

typedef struct Stl {
    Feed feed;
    bool is_in_solid;
    size_t step; /* in FACET_LINES */
} Stl;

static bool read_statement(Stl *stl, const char *keyword, char *rest) {
    Feed *feed = &stl->feed;
    if (stl->step == 0 && tr_same_word(keyword, stl->is_in_solid ? "endsolid" : "solid")) {
        stl->is_in_solid = !stl->is_in_solid;
        feed->name = tr_trim(rest);
        return true;
    }
    const char *expected = stl->is_in_solid ? FACET_LINES[stl->step] : "solid";
    if (!tr_same_word(keyword, expected)) {
        return FAIL(feed->error, "expected '%s', not '%.60s'; is it truncated, or not STL?",
                    expected, keyword);
    }
    stl->step = (stl->step + 1) % (sizeof FACET_LINES / sizeof *FACET_LINES);
    if (stl->step == 0) {
        return tr_feed_corner(feed, feed->vertices - 3) &&
               tr_feed_corner(feed, feed->vertices - 2) &&
               tr_feed_corner(feed, feed->vertices - 1) && tr_feed_face(feed);
    }
    return strcmp(expected, "vertex") != 0 || tr_feed_typed_vertex(feed, &rest);
}

static bool read_lines(Stl *stl, Lines lines) {
    for (char *line; (line = tr_next_line(&lines, "")) != NULL;) {
        const char *keyword = tr_next_word(&line);
        if (keyword != NULL && !read_statement(stl, keyword, line)) {
            return FAIL_IN(stl->feed.error, "line %d%s", lines.number,
                           *lines.rest == '\0' ? ", where it is truncated" : "");
        }
    }
    return !stl->is_in_solid || FAIL(stl->feed.error, "it is truncated: it has no endsolid");
}

/* Some exporters pad the end with less than a triangle. */
static bool read_binary(const Reading *reading) {
    Source source = {.reading = reading, .format = "stl", .bytes = reading->bytes};
    if (source.bytes.count < HEADER_BYTES) {
        return FAIL(reading->error, "it is truncated, or is not an STL file");
    }
    const uint64_t promised = read_unsigned((unsigned char *)source.bytes.items + COUNT_OFFSET, 4);
    const size_t held = (source.bytes.count - HEADER_BYTES) / TRIANGLE_BYTES;
    if (!tr_check_counts(promised, 0, 0, reading->error)) {
        return FAIL_IN(reading->error, "by its header, if it is an STL file");
    }
    if (held != promised) {
        return FAIL(reading->error,
                    "it is truncated, or is not an STL file: it holds %zu triangles, and its "
                    "header promises %zu",
                    held, (size_t)promised);
    }
    source.bytes.count = HEADER_BYTES + held * TRIANGLE_BYTES;
    return held == 0 || tr_import_source(&source);
}

bool tr_glance_at_stl(const char *path, TreadError *error) {
    unsigned char header[HEADER_BYTES] = {0};
    FILE *file = fopen(path, "rb");
    if (file == NULL) {
        return true; /* reading it will say why */
    }
    const long size = fseek(file, 0, SEEK_END) == 0 ? ftell(file) : 0;
    const bool has_header =
        size > 0 && fseek(file, 0, SEEK_SET) == 0 && fread(header, sizeof header, 1, file) == 1;
    fclose(file);
    const uint64_t promised = read_unsigned(header + COUNT_OFFSET, 4);
    const bool is_binary =
        has_header && promised == (uint64_t)(size - HEADER_BYTES) / TRIANGLE_BYTES;
    return !is_binary || tr_check_counts(promised, 0, 0, error);
}

/* A binary file may start with "solid" too, but its count or its numbers have a zero byte. */
bool tr_read_stl(Reading *reading) {
    if (strlen(reading->bytes.items) < reading->bytes.count) {
        return read_binary(reading);
    }
    tr_drop_byte_order_mark(&reading->bytes);
    Stl stl = {.feed = tr_feed_begin(reading)};
    return tr_feed_finish(&stl.feed, read_lines(&stl, (Lines){reading->bytes.items, 0}));
}
