/* Cutting a large triangle down to what is near a box. */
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

/* Replaces a triangle with a polygon that is the same inside the box, and not much larger than it.
 */
void tr_shrink_triangle(Polygon *triangle, TreadBox box);

#endif
