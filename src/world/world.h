/* The inside of a world. */
#ifndef TREAD_WORLD_WORLD_H
#define TREAD_WORLD_WORLD_H

#include "world/body_tree.h"
#include "world/crowd.h"
#include "world/mesh.h"

/* A body and its shape, in one allocation. */
typedef struct Resident {
    BodyNode leaf;    /* first, so that a leaf of the tree is its resident */
    TreadBox covered; /* exactly; the leaf's box is looser, by how the body has moved before */
    TreadBody body;
    TreadBox bounds;       /* in the body's own coordinates, with the scale but not the radius */
    const TreadMesh *mesh; /* NULL if it is convex */
    TreadConvex convex;    /* its points and faces follow this struct. A mesh uses only the scale */
    struct Resident *next_moved;
    bool is_listed; /* among the world's moved */
} Resident;

struct TreadWorld {
    TreadAllocator allocator;
    BodyTree tree;
    Buffer residents; /* pointers, in order of id */
    size_t count;
    TreadBodyId next_id;
    Resident *moved; /* the first of those that have moved in this tick */
    uint32_t kinds;  /* all that its bodies have had, so that a search for others costs nothing */
    Crowd crowd;
};

#endif
