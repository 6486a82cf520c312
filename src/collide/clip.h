/* Cutting a triangle down to a box. */
#ifndef TREAD_COLLIDE_CLIP_H
#define TREAD_COLLIDE_CLIP_H

#include "base/vec.h"

/* Six cuts add six corners to a triangle. The rest allows for rounding in a degenerate one. */
#define MAX_POLYGON_CORNERS 16U

typedef struct Polygon {
    Vec3 corners[MAX_POLYGON_CORNERS];
    uint32_t count;
} Polygon;

/* Keeps the part of a convex polygon that is inside the box. */
void tr_clip_polygon(Polygon *polygon, TreadBox box);

#endif
