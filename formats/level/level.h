/* The inside of a level. */
#ifndef TREAD_FORMATS_LEVEL_LEVEL_H
#define TREAD_FORMATS_LEVEL_LEVEL_H

#include "level/animated_node.h"
#include "level/shapes.h"

#include <tread/level.h>

/* What the level owns for each part. */
typedef struct PartStorage {
    void *memory; /* the corners, then the colours, then the name */
    List shapes;  /* made when it is first put in a world */
    size_t animated_node;
} PartStorage;

struct TreadLevel {
    List parts, storage, animated_nodes;
    List animated; /* the indices of those parts */
    TreadBox bounds;
    bool has_bounds;
};

static inline const TreadPart *level_part(const TreadLevel *level, size_t index) {
    return (const TreadPart *)level->parts.items + index;
}

static inline PartStorage *level_storage(const TreadLevel *level, size_t index) {
    return (PartStorage *)level->storage.items + index;
}

static inline TreadBodyId body_id(size_t part, size_t shape) {
    return (TreadBodyId)shape << 32U | (part + 1);
}

/* Takes the joint's tracks over, whether it succeeds or not. */
bool tr_level_add_node(TreadLevel *level, AnimatedNode *animated_node, size_t *index,
                       TreadError *error);

/* Makes the part last added move with a joint. */
bool tr_level_attach_part(TreadLevel *level, size_t animated_node, TreadError *error);

#endif
