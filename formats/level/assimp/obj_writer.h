/* Writes polygons that have been checked as the plainest OBJ text, which Assimp reads right. It
 * then cuts them into triangles, and finds their materials. */
#ifndef TREAD_FORMATS_LEVEL_ASSIMP_OBJ_WRITER_H
#define TREAD_FORMATS_LEVEL_ASSIMP_OBJ_WRITER_H

#include "level/assimp/input.h"

typedef struct ObjWriter {
    AssimpInput input;
    TreadError *error;
    uint64_t vertices, triangles;
    uint64_t corners;          /* of the face that is being written */
    uint64_t last_vertices[2]; /* of the last two corners */
    const char *name;          /* of the faces that follow; NULL once it has been written */
} ObjWriter;

ObjWriter tr_obj_begin(const LoadContext *load);

/* `tint` is red, green and blue from 0 to 1, or NULL. Either every vertex has one or none. */
bool tr_obj_write_vertex(ObjWriter *writer, const double point[3], const double *tint);

/* The same from the next three words of a line. */
bool tr_obj_copy_vertex(ObjWriter *writer, char **rest);

/* A face is its corners, as vertices counted from 0, and then its end. */
bool tr_obj_write_corner(ObjWriter *writer, uint64_t vertex);
bool tr_obj_end_face(ObjWriter *writer);

/* Whether the last index has fewer digits than the one before it, and could have had more. That is
 * all that shows of a text cut within it. `first` is the number that the text gives vertex 0. */
bool tr_obj_seems_truncated(const ObjWriter *writer, uint64_t first);

#define TRUNCATED_LAST_LINE                                                                        \
    "it seems truncated within its last line; if it is whole, end it with a line break"

/* Whether a text's last line has no ending. */
static inline bool lacks_final_newline(const List *text) {
    return text->count > 0 && strchr("\r\n", ((const char *)text->items)[text->count - 1]) == NULL;
}

bool tr_obj_write_statement(ObjWriter *writer, const char *keyword, const char *rest);

/* Imports what was written if it `is_complete`, and releases the feed. */
bool tr_obj_finish(ObjWriter *writer, bool is_complete);

#endif
