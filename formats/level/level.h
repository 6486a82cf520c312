/* The inside of a level. */
#ifndef TREAD_FORMATS_LEVEL_LEVEL_H
#define TREAD_FORMATS_LEVEL_LEVEL_H

#include "level/animated_node.h"
#include "level/shapes.h"

#include <tread/level.h>

/* What the level owns for each part. */
typedef struct Owned {
    void *memory; /* the corners, then the colours, then the name */
    List shapes;  /* made when it is first put in a world */
    size_t joint;
} Owned;

struct TreadLevel {
    List parts, owned, joints;
    List animated; /* the indices of those parts */
    TreadBox bounds;
    bool has_bounds;
};

static inline const TreadPart *level_part(const TreadLevel *level, size_t index) {
    return (const TreadPart *)level->parts.items + index;
}

static inline Owned *level_owned(const TreadLevel *level, size_t index) {
    return (Owned *)level->owned.items + index;
}

static inline TreadBodyId body_id(size_t part, size_t shape) {
    return (TreadBodyId)shape << 32U | (part + 1);
}

/* Takes the joint's tracks over, whether it succeeds or not. */
bool tr_level_add_joint(TreadLevel *level, Joint *joint, size_t *index, TreadError *error);

/* Makes the part last added move with a joint. */
bool tr_level_hang_part(TreadLevel *level, size_t joint, TreadError *error);

#endif
