/* A part that is being read from a file, triangle by triangle. */
#ifndef TREAD_FORMATS_LEVEL_PART_BUILDER_H
#define TREAD_FORMATS_LEVEL_PART_BUILDER_H

#include "level/load_context.h"

/* Start with only `load` set. One draft serves for part after part. */
typedef struct PartBuilder {
    const LoadContext *load;
    TreadPart part;
    TreadVec3 node_position;
    List corners, colors;
    uint64_t triangles; /* of all parts so far */
} PartBuilder;

/* `node` takes the node's coordinates to the level's. */
void tr_part_begin(PartBuilder *builder, const char *name, const Transform *node);

/* Counts triangles that are about to come against their limit, and makes room for them. */
bool tr_part_reserve(PartBuilder *builder, uint64_t triangles);

/* The colour counts only if the reading wants colours. */
bool tr_part_add_triangle(PartBuilder *builder, const Transform *transform,
                          const TreadVec3 corners[3], uint32_t color);

/* Adds the part to the level. `has_position` says that the node has a position of its own. */
bool tr_part_finish(PartBuilder *builder, bool has_position, size_t animated_node);

void tr_part_builder_release(PartBuilder *builder);

#endif
