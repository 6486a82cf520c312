/* Adds the triangles of the shape that a sink is receiving to its cache. They must be valid. Each
 * function returns whether the sink wants more. */
#ifndef TREAD_COLLIDE_SINK_TRIANGLES_H
#define TREAD_COLLIDE_SINK_TRIANGLES_H

#include "collide/sink_state.h"

/* Adds packs, and uses up their list. */
bool tr_sink_packs(TreadSink *sink, PackList *packs);

static inline bool sink_one_pack(TreadSink *sink, const float *coordinates, uint32_t count) {
    return tr_sink_packs(sink, &(PackList){coordinates, &count, 1});
}

/* Adds `count` triangles. Without indices, every three points are a triangle. */
bool tr_sink_indexed(TreadSink *sink, const float *points, const uint32_t *indices, size_t count);

bool tr_sink_packed_faces(TreadSink *sink, const PackedFaces *packed, uint32_t face_count);

#endif
