/* Finding the faces of a convex hull. */
#ifndef TREAD_COLLIDE_HULL_H
#define TREAD_COLLIDE_HULL_H

#include "base/memory.h"

#include <tread/scene.h>

/* The time to build a hull grows with the square of its points, and is seconds at this limit. */
#define MAX_HULL_POINTS 65536U

/* Gives a valid shape its faces, which are stored in `scratch`. Collinear or coincident points get
 * one degenerate face. Returns false if memory runs out. */
bool tr_find_faces(TreadConvex *convex, Buffer *scratch, const TreadAllocator *allocator);

#endif
