/* Rewrites checked polygons as minimal OBJ text, which Assimp reads correctly. Assimp then
 * triangulates the polygons and finds their materials. */
#ifndef TREAD_FORMATS_LEVEL_ASSIMP_OBJ_WRITER_H
#define TREAD_FORMATS_LEVEL_ASSIMP_OBJ_WRITER_H

#include "level/assimp/input.h"

typedef struct ObjWriter {
    AssimpInput input;
    TreadError *error;
    uint64_t vertices, triangles;
    uint64_t corners;          /* The number of corners so far in the face that is being written. */
    uint64_t last_vertices[2]; /* The vertex indices of the last two corners. */
    const char *name; /* The name for the faces that follow, or NULL once it has been written. */
} ObjWriter;

ObjWriter tr_obj_begin(const LoadContext *load);

/* `tint` is red, green and blue from 0 to 1, or NULL. Either every vertex has a tint or none
 * has. */
bool tr_obj_write_vertex(ObjWriter *writer, const double point[3], const double *tint);

/* Parses the next three words of a line, and writes them as a vertex. */
bool tr_obj_copy_vertex(ObjWriter *writer, char **rest);

/* To write a face, write each corner as a vertex index from 0, and then end the face. */
bool tr_obj_write_corner(ObjWriter *writer, uint64_t vertex);
bool tr_obj_end_face(ObjWriter *writer);

/* Returns whether the last index has fewer digits than the index before it, and could have had
 * more. No other sign shows that a text was cut within an index. `first` is the number that the
 * text gives vertex 0. */
bool tr_obj_seems_truncated(const ObjWriter *writer, uint64_t first);

#define TRUNCATED_LAST_LINE                                                                        \
    "it seems truncated within its last line; if it is whole, end it with a line break"

static inline bool lacks_final_newline(const List *text) {
    return text->count > 0 && strchr("\r\n", ((const char *)text->items)[text->count - 1]) == NULL;
}

bool tr_obj_write_statement(ObjWriter *writer, const char *keyword, const char *rest);

/* Imports the text if `is_complete` is true, and releases the writer either way. */
bool tr_obj_finish(ObjWriter *writer, bool is_complete);

#endif
