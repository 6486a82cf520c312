/* The private structure of a TreadLevel. */
#ifndef TREAD_FORMATS_LEVEL_LEVEL_H
#define TREAD_FORMATS_LEVEL_LEVEL_H

#include "level/animated_node.h"

#include <tread/level.h>

/* A body's shape: a mesh, or the points of a volume's hull. */
typedef struct Shape {
    TreadMesh *mesh;
    List points;
} Shape;

void tr_release_shapes(List *shapes);

/* The data that the level keeps for each part, besides the TreadPart. */
typedef struct PartStorage {
    void *memory; /* One allocation that holds the part's arrays and its name. */
    List shapes;  /* The part's Shapes, which are made when it is first added to a world. */
    size_t animated_node;
    TreadBox bounds; /* The bounds of the part's triangles at time 0, if it has any. */
} PartStorage;

struct TreadLevel {
    List parts, storage, animated_nodes;
    List animated; /* The indices of the animated parts. */
    List warnings; /* Strings, which the level owns. */
    TreadBox bounds;
    bool has_bounds;
};

static inline const TreadPart *level_part(const TreadLevel *level, size_t index) {
    return (const TreadPart *)level->parts.items + index;
}

static inline TreadPart *editable_part(TreadLevel *level, size_t index) {
    return (TreadPart *)level->parts.items + index;
}

static inline PartStorage *level_storage(const TreadLevel *level, size_t index) {
    return (PartStorage *)level->storage.items + index;
}

static inline TreadBodyId body_id(size_t part, size_t shape) {
    return (TreadBodyId)shape << 32U | (part + 1);
}

/* Replaces a part's triangles with a list that includes them. `colors` may be empty. The
 * part is a prop or a volume, so it keeps no surfaces for its triangles. */
bool tr_level_grow_part(TreadLevel *level, size_t index, const List *corners, const List *colors,
                        TreadError *error);

/* Adds an animated node. The level takes ownership of the node's tracks, even after a failure. */
bool tr_level_add_node(TreadLevel *level, AnimatedNode *animated_node, size_t *index,
                       TreadError *error);

/* Attaches a part to an animated node. */
bool tr_level_attach_part(TreadLevel *level, size_t index, size_t animated_node, TreadError *error);

#endif
