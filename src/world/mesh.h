/* The private structure of a mesh, which is either a BVH of triangles or a height field. */
#ifndef TREAD_WORLD_MESH_H
#define TREAD_WORLD_MESH_H

#include "world/bvh.h"
#include "world/height_field.h"

struct TreadMesh {
    TreadAllocator allocator;
    TreadBox bounds;
    Bvh bvh;
    HeightField height_field; /* In use if its heights are not NULL. */
};

/* Gives the sink the triangles near a local box, and returns whether the sink wants more. */
bool tr_mesh_gather(const TreadMesh *mesh, const TreadBox *box, TreadSink *sink);

#endif
