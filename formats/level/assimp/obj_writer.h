/* Writes polygons that have been checked as the plainest OBJ text, which Assimp reads right. It
 * then cuts them into triangles, and finds their materials. */
#ifndef TREAD_FORMATS_LEVEL_ASSIMP_OBJ_WRITER_H
#define TREAD_FORMATS_LEVEL_ASSIMP_OBJ_WRITER_H

#include "level/assimp/input.h"

typedef struct Feed {
    Source source;
    TreadError *error;
    uint64_t vertices, triangles;
    uint64_t corners;          /* of the face that is being written */
    uint64_t last_vertices[2]; /* of the last two corners */
    const char *name;          /* of the faces that follow; NULL once it has been written */
} Feed;

Feed tr_feed_begin(const Reading *reading);

/* `tint` is red, green and blue from 0 to 1, or NULL. Either every vertex has one or none. */
bool tr_feed_vertex(Feed *feed, const double point[3], const double *tint);

/* The same from the next three words of a line. */
bool tr_feed_typed_vertex(Feed *feed, char **rest);

/* A face is its corners, as vertices counted from 0, and then its end. */
bool tr_feed_corner(Feed *feed, uint64_t vertex);
bool tr_feed_face(Feed *feed);

/* Whether the last index has fewer digits than the one before it, and could have had more. That is
 * all that shows of a text cut within it. `first` is the number that the text gives vertex 0. */
bool tr_feed_seems_cut(const Feed *feed, uint64_t first);

#define OPEN_END "it seems truncated within its last line; if it is whole, end it with a line break"

/* Whether a text's last line has no ending. */
static inline bool is_open_ended(const List *text) {
    return text->count > 0 && strchr("\r\n", ((const char *)text->items)[text->count - 1]) == NULL;
}

bool tr_feed_statement(Feed *feed, const char *keyword, const char *rest);

/* Imports what was written if it `is_whole`, and releases the feed. */
bool tr_feed_finish(Feed *feed, bool is_whole);

#endif
