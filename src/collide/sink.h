/* The sink validates the geometry that a scene gives it, transforms it into the region's frame, and
 * fills the triangle cache. */
#ifndef TREAD_COLLIDE_SINK_H
#define TREAD_COLLIDE_SINK_H

#include "base/status.h"
#include "collide/query.h"

/* What the sink does with triangles: refuse them as it has no mesh, cache them, or drop them. */
typedef enum SinkMode { SINK_NO_SHAPE, SINK_ACCEPTING, SINK_SKIPPING } SinkMode;

/* The region in a mesh's own coordinates. */
typedef struct MeshSearch {
    FloatBox box;
    float scale[3]; /* The metres in a unit along each axis. */
    float rounding; /* In m. */
} MeshSearch;

struct TreadSink {
    TreadQuery *query;
    const Region *region;
    const Visitor *visitor; /* Optional. A visitor gets the bodies, and no triangles are cached. */
    TreadStatus status;

    /* True while the scene gives geometry that it validated when it stored it. */
    bool is_validated;
    bool has_child_pose;
    TreadPose child_pose; /* The pose of the next shape within its body. */

    /* The shape being received. Its points lie at axes * point + translation in the cache. */
    SinkMode mode;
    TriangleCache *cache;
    Axes axes;
    Vec3 translation;
    ShapeTransform transform; /* The axes and translation, in floats for the kernels. */
    MeshSearch search;
};

static inline void tr_sink_open(TreadSink *sink, TreadQuery *query, const Region *region,
                                const Visitor *visitor) {
    sink->query = query;
    sink->region = region;
    sink->visitor = visitor;
    sink->status = success();
    sink->mode = SINK_NO_SHAPE;
    sink->has_child_pose = sink->is_validated = false;
}

static inline bool sink_wants_only_moved(const TreadSink *sink) {
    return sink->visitor != NULL && sink->visitor->wants_only_moved;
}

/* Does the work of tread_sink_triangles for triangles that are already packed and validated. */
bool tr_sink_packs(TreadSink *sink, const TrianglePack *packs, uint32_t count);

#endif
