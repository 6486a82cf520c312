/* The inside of a world. */
#ifndef TREAD_WORLD_WORLD_H
#define TREAD_WORLD_WORLD_H

#include "world/body_tree.h"
#include "world/mesh.h"

/* A body and its shape, in one allocation. */
typedef struct Resident {
    BodyNode leaf; /* first, so that a leaf of the tree is its resident */
    TreadBody body;
    TreadBox bounds;       /* in the body's own coordinates, with the scale but not the radius */
    const TreadMesh *mesh; /* NULL if it is convex */
    TreadConvex convex;    /* its points and faces follow this struct. A mesh uses only the scale */
} Resident;

struct TreadWorld {
    TreadAllocator allocator;
    BodyTree tree;
    Buffer residents; /* pointers, in order of id */
    size_t count;
    TreadBodyId next_id;
};

#endif
