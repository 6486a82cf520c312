#include "collide/sink_triangles.h"
#include "collide/clip.h"

/* An oversized triangle is clipped this far outside the region, in m, so that no test touches the
 * new edges. */
#define CLIP_MARGIN 1.0

/* A hull's faces are added this many packs at a time, so that the cache needs room for few more
 * than are near. */
#define MAX_HULL_PACKS 32U

static bool reserve_triangles(TreadSink *sink, uint32_t more) {
    TriangleCache *cache = sink->cache;
    return cache_has_room(cache, more) || tr_cache_grow(cache, &sink->query->allocator, more) ||
           record_status(sink, no_memory());
}

static bool within_budget(TreadSink *sink) {
    const TriangleCache *cache = sink->cache;
    return (cache->count <= sink->region->budget && cache->shape_count < MAX_CACHED_TRIANGLES) ||
           record_status(
               sink,
               failure(TREAD_LIMIT, "one query met more than the limit of 16 million triangles"));
}

static void append_triangle(TreadSink *sink, Vec3 a, Vec3 b, Vec3 c) {
    TriangleCache *cache = sink->cache;
    float row[GATHERED_COLUMNS];
    vec_store(row + COLUMN_A, a);
    vec_store(row + COLUMN_B, b);
    vec_store(row + COLUMN_C, c);
    row[COLUMN_RADIUS] = sink->transform.radius;
    row[COLUMN_SHAPE] = sink->transform.shape;
    for (Column column = 0; column < GATHERED_COLUMNS; column++) {
        *cache_value(cache, column, cache->count) = row[column];
    }
    cache->count++;
}

/* Transforms one oversized triangle in doubles, and adds only the part that is near the region. */
static bool add_oversized(TreadSink *sink, TrianglePack pack, unsigned lane) {
    Polygon polygon;
    polygon.count = 3;
    for (size_t corner = 0; corner < 3; corner++) {
        const float *x = pack.coordinates + 3 * corner * pack.count + lane;
        const Vec3 local = vec(x[0], x[pack.count], x[2 * (size_t)pack.count]);
        polygon.corners[corner] = vec_add(sink->translation, axes_to_parent(&sink->axes, local));
    }
    const TreadBox query_box =
        box_expanded(sink->region->box, sink->region->rounding + sink->transform.radius);
    tr_shrink_triangle(&polygon, box_expanded(query_box, CLIP_MARGIN));
    if (!reserve_triangles(sink, MAX_POLYGON_CORNERS)) {
        return false;
    }
    for (uint32_t i = 2; i < polygon.count; i++) {
        append_triangle(sink, polygon.corners[0], polygon.corners[i - 1], polygon.corners[i]);
    }
    return true;
}

bool tr_sink_packs(TreadSink *sink, PackList *packs) {
    while (packs->count > 0) {
        if (!reserve_triangles(sink, LANES * packs->count)) {
            return false;
        }
        AddResult result = sink->query->kernels->add(sink->cache, &sink->transform, packs);
        while (result.oversized != 0) {
            if (!add_oversized(sink, pack_at(packs, result.packs - 1),
                               pop_lane(&result.oversized))) {
                return false;
            }
        }
        packs->codes += result.packs;
        packs->count -= result.packs;
    }
    return within_budget(sink);
}

bool tr_sink_indexed(TreadSink *sink, const float *points, const uint32_t *indices, size_t count) {
    for (size_t first = 0; first < count; first += LANES) {
        float coordinates[9 * LANES] = {0};
        const size_t packed = count - first < LANES ? count - first : LANES;
        pack_triangles(coordinates, points, indices, first, packed);
        if (!sink_one_pack(sink, coordinates, (uint32_t)packed)) {
            return false;
        }
    }
    return true;
}

bool tr_sink_packed_faces(TreadSink *sink, const PackedFaces *packed, uint32_t face_count) {
    const uint32_t *codes = packed->codes;
    for (uint32_t left = pack_count(face_count); left > 0;) {
        const uint32_t count = left < MAX_HULL_PACKS ? left : MAX_HULL_PACKS;
        if (!tr_sink_packs(sink, &(PackList){packed->coordinates, codes, count})) {
            return false;
        }
        codes += count;
        left -= count;
    }
    return true;
}
