/* Clipping a polygon to a box, by the Sutherland-Hodgman method. */
#ifndef TREAD_COLLIDE_CLIP_H
#define TREAD_COLLIDE_CLIP_H

#include "base/vec.h"

/* Six planes add at most six corners to a triangle. The spare corners allow for rounding in a
 * degenerate triangle. */
#define MAX_POLYGON_CORNERS 16U

typedef struct Polygon {
    Vec3 corners[MAX_POLYGON_CORNERS];
    uint32_t count;
} Polygon;

/* Keeps the part of a convex polygon that is inside the box. */
void tr_clip_polygon(Polygon *polygon, TreadBox box);

#endif
