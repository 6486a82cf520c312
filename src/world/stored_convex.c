#include "world/stored_convex.h"

#include <string.h>

static void pack_faces(const TreadConvex *convex, float *coordinates, uint32_t *codes) {
    memset(coordinates, 0, packed_floats(convex) * sizeof(float));
    for (uint32_t first = 0; first < convex->face_count; first += LANES) {
        const uint32_t count =
            convex->face_count - first < LANES ? convex->face_count - first : LANES;
        codes[first / LANES] = first << PACK_COUNT_BITS | count;
        pack_triangles(coordinates + 9 * (size_t)first, convex->points, convex->faces, first,
                       count);
    }
}

PackedFaces tr_store_convex(TreadConvex *convex, void *memory) {
    const size_t point_floats = 3 * (size_t)convex->point_count;
    const size_t indices = 3 * (size_t)convex->face_count;
    float *points = memory;
    float *coordinates = points + point_floats;
    uint32_t *faces = (void *)(coordinates + packed_floats(convex));
    convex->points = memcpy(points, convex->points, point_floats * sizeof(float));
    convex->faces = memcpy(faces, convex->faces, indices * sizeof(uint32_t));
    pack_faces(convex, coordinates, faces + indices);
    return (PackedFaces){bounds_of_points(convex), coordinates, faces + indices};
}
