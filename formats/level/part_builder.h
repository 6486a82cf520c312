/* A part that is being read from a file, triangle by triangle. */
#ifndef TREAD_FORMATS_LEVEL_PART_BUILDER_H
#define TREAD_FORMATS_LEVEL_PART_BUILDER_H

#include "level/load_context.h"

/* Start with only `reading` set. One draft serves for part after part. */
typedef struct Draft {
    const Reading *reading;
    TreadPart part;
    TreadVec3 node_position;
    List corners, colors;
    uint64_t triangles; /* of all parts so far */
} Draft;

/* `node` takes the node's coordinates to the level's. */
void tr_draft_begin(Draft *draft, const char *name, const Transform *node);

/* Counts triangles that are about to come against their limit, and makes room for them. */
bool tr_draft_count(Draft *draft, uint64_t triangles);

/* The colour counts only if the reading wants colours. */
bool tr_draft_add(Draft *draft, const Transform *transform, const TreadVec3 corners[3],
                  uint32_t color);

/* Adds the part to the level. `is_placed` says that the node has a position of its own. */
bool tr_draft_finish(Draft *draft, bool is_placed, size_t joint);

void tr_draft_release(Draft *draft);

#endif
