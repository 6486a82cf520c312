/* Follows the connections between an FBX file's objects. */
#ifndef TREAD_FORMATS_LEVEL_FBX_CONNECTIONS_H
#define TREAD_FORMATS_LEVEL_FBX_CONNECTIONS_H

#include "level/fbx/objects.h"

typedef struct Connection {
    uint64_t child, parent;
    Span property; /* The property of the parent that the child animates, if any. */
} Connection;

/* Sorts the objects, gives each model its parent, and tells each model what it holds. Fails unless
 * the models form a tree that Assimp can read. */
bool tr_fbx_connect(const FbxSurvey *survey, const List *connections, TreadError *error);

#endif
