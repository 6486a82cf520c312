/* Finding the faces of a convex hull. */
#ifndef TREAD_COLLIDE_HULL_H
#define TREAD_COLLIDE_HULL_H

#include "base/memory.h"

#include <tread/scene.h>

/* Queries test all of a hull's points, so a shape with more should be a mesh. */
#define MAX_HULL_POINTS 65536U

/* This is far more than a hull of those points has, and keeps its packed size within 32 bits. */
#define MAX_HULL_FACES 10000000U

/* Gives a valid shape its faces, which are stored in `scratch`. Collinear or coincident points get
 * one degenerate face. Returns false if memory runs out. */
bool tr_find_faces(TreadConvex *convex, Buffer *scratch, const TreadAllocator *allocator);

#endif
