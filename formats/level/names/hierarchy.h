/* The rules by which a node's name acts on its descendants, and depends on them. */
#ifndef TREAD_FORMATS_LEVEL_NAMES_HIERARCHY_H
#define TREAD_FORMATS_LEVEL_NAMES_HIERARCHY_H

#include "level/load_context.h"

/* `ancestors` holds the path from a root of the file's tree to the node that was added last. */

/* Returns the hints of a node with `depth` ancestors. */
TreadHints tr_node_hints(const List *ancestors, size_t depth, const char *name);

/* Adds the next node in depth-first order, and its part if it needs one. */
bool tr_add_node(const LoadContext *load, List *ancestors, size_t depth, const TreadPart *part,
                 const Transform *transform, size_t animated_node);

/* Completes the nodes from `depth` down, which can have no more descendants. */
bool tr_close_nodes(const LoadContext *load, List *ancestors, size_t depth);

void tr_release_nodes(List *ancestors);

#endif
