/* Cuts a face into triangles. The face may be concave, may join its holes to its outline by doubled
 * edges, and need not be quite flat. */
#ifndef TREAD_FORMATS_LEVEL_MESH_TRIANGULATOR_H
#define TREAD_FORMATS_LEVEL_MESH_TRIANGULATOR_H

#include "text/text.h"

typedef struct FaceCorner {
    TreadVec3 point;
    /* The caller's number for the vertex. A corner that is made where two edges cross takes the
     * number of an end of one edge. */
    uint32_t vertex;
} FaceCorner;

/* Start as all zero. One triangulator serves for any number of faces, in turn. */
typedef struct Triangulator {
    List face;      /* The FaceCorners that have been added since the last face was cut. */
    List triangles; /* Three FaceCorners for each triangle of the last face. */
    List projected; /* Working memory. */
} Triangulator;

/* Adds the face's next corner, which must be finite. */
bool tr_add_face_corner(Triangulator *triangulator, FaceCorner corner, TreadError *error);

/* Fills `triangles`, which wind as the face does, and empties `face`, which must have at least
 * three corners. A face with no area still gives a triangle, so its object is not taken for an
 * empty. */
bool tr_triangulate(Triangulator *triangulator, TreadError *error);

void tr_triangulator_release(Triangulator *triangulator);

#endif
