/* Finding the faces of a convex hull. */
#ifndef TREAD_COLLIDE_HULL_H
#define TREAD_COLLIDE_HULL_H

#include "base/memory.h"

#include <tread/scene.h>

/* The work grows with the square of the points, and takes seconds here. */
#define MAX_HULL_POINTS 65536U

/* Gives a checked shape its faces, which then live in `scratch`. Points on a line or in one place
 * get one degenerate face. False if memory runs out. */
bool tr_find_faces(TreadConvex *convex, Buffer *scratch, const TreadAllocator *allocator);

#endif
