/* Builds a part from a file, triangle by triangle. */
#ifndef TREAD_FORMATS_LEVEL_PART_BUILDER_H
#define TREAD_FORMATS_LEVEL_PART_BUILDER_H

#include "level/load_context.h"

/* Start with only `load` set. One builder serves for all the parts of a level, in turn. */
typedef struct PartBuilder {
    const LoadContext *load;
    TreadPart part;
    Transform node; /* The transform from the node's coordinates to the level's. */
    size_t depth;
    List ancestors; /* The open nodes, which only level/names/hierarchy.h reads. */
    List corners, colors, surfaces;
    uint8_t next_surface; /* The TreadRole that the present material gives its triangles. */
    bool has_surfaces;    /* Some triangle of the part has a surface of its own. */
    uint64_t triangles;   /* The number of triangles in all parts so far. */
} PartBuilder;

/* Starts the part of a node that has `depth` ancestors. Every node must be begun and finished, with
 * or without a mesh, in depth-first order. `node` transforms the node's coordinates to the
 * level's. */
void tr_part_begin_child(PartBuilder *builder, const char *name, const Transform *node,
                         size_t depth);

/* Starts the part of a node with no parent. */
void tr_part_begin(PartBuilder *builder, const char *name, const Transform *node);

/* Checks the triangles that are about to be added against the limit, and makes room for them. */
bool tr_part_reserve(PartBuilder *builder, uint64_t triangles);

/* Sets the material of the part's next triangles. `name` may be NULL. */
void tr_part_use_material(PartBuilder *builder, const char *name);

/* The colour is stored only if the load asks for colours. */
bool tr_part_add_triangle(PartBuilder *builder, const Transform *transform,
                          const TreadVec3 corners[3], uint32_t color);

/* Adds the part to the level. `has_position` says that the node has a translation of its own. */
bool tr_part_finish(PartBuilder *builder, bool has_position, size_t animated_node);

/* Applies the rules that concern several nodes. Call it once, after the last part. */
bool tr_part_builder_finish(PartBuilder *builder);

void tr_part_builder_release(PartBuilder *builder);

#endif
