/* Reads a PLY file's header, which gives the layout of the file's body. */
#ifndef TREAD_FORMATS_LEVEL_MESH_PLY_HEADER_H
#define TREAD_FORMATS_LEVEL_MESH_PLY_HEADER_H

#include "level/load_context.h"

typedef struct PlyType {
    const char *name, *sized_name;
    size_t bytes;
    enum { UNSIGNED, SIGNED, REAL } kind;
} PlyType;

/* What the reader uses a property for. */
typedef enum PlyUse {
    USE_X,
    USE_Y,
    USE_Z,
    USE_RED,
    USE_GREEN,
    USE_BLUE,
    USE_CORNERS,
    USE_NONE
} PlyUse;

#define POINT_USES (1U << USE_X | 1U << USE_Y | 1U << USE_Z)
#define COLOR_USES (1U << USE_RED | 1U << USE_GREEN | 1U << USE_BLUE)

typedef struct PlyProperty {
    /* The type of a list's length, or NULL if the property is no list. */
    const PlyType *length_type;
    const PlyType *type;
    PlyUse use;
} PlyProperty;

/* One kind of record, such as a vertex or a face. */
typedef struct PlyElement {
    const char *name;
    uint64_t count;
    size_t first, end; /* The range of the element's properties in the header's list. */
    unsigned uses;     /* A bit for each PlyUse that the element's properties have. */
} PlyElement;

typedef struct PlyHeader {
    List elements, properties;
    uint64_t vertex_count;
    bool has_format, is_text, is_big_endian;
} PlyHeader;

/* Consumes the header's lines. `header` must start as all zero. Free its lists when done. */
bool tr_read_ply_header(Lines *lines, PlyHeader *header, TreadError *error);

#endif
