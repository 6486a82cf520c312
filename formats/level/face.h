/* A triangle of a part, in the level's coordinates. */
#ifndef TREAD_FORMATS_LEVEL_FACE_H
#define TREAD_FORMATS_LEVEL_FACE_H

#include <tread/level.h>
#include <tread/vector.h>

typedef struct Face {
    TreadVec3 a, b, c;
    TreadVec3 normal; /* The face's normal, whose length is twice the face's area. */
} Face;

static inline Face face_of(const TreadPart *part, size_t triangle) {
    const TreadVec3 a = tread_part_corner(part, 3 * triangle);
    const TreadVec3 b = tread_part_corner(part, 3 * triangle + 1);
    const TreadVec3 c = tread_part_corner(part, 3 * triangle + 2);
    return (Face){a, b, c, tread_cross(tread_sub(b, a), tread_sub(c, a))};
}

static inline TreadBox box_around(TreadBox box, TreadVec3 p) {
    return (TreadBox){{fmin(box.min.x, p.x), fmin(box.min.y, p.y), fmin(box.min.z, p.z)},
                      {fmax(box.max.x, p.x), fmax(box.max.y, p.y), fmax(box.max.z, p.z)}};
}

static inline TreadBox face_bounds(const Face *face) {
    return box_around(box_around((TreadBox){face->a, face->a}, face->b), face->c);
}

/* Returns how far a face lies above a point, or NaN if the vertical through the point misses it. */
static inline double face_height_above(const Face *face, TreadVec3 point) {
    const TreadVec3 a = tread_sub(face->a, point);
    const TreadVec3 b = tread_sub(face->b, point);
    const TreadVec3 c = tread_sub(face->c, point);
    const double up = face->normal.y;
    return up != 0 && tread_cross(a, b).y * up >= 0 && tread_cross(b, c).y * up >= 0 &&
                   tread_cross(c, a).y * up >= 0
               ? tread_dot(face->normal, a) / up
               : NAN;
}

#endif
