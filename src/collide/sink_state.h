/* What a sink knows while a scene gives it geometry. */
#ifndef TREAD_COLLIDE_SINK_STATE_H
#define TREAD_COLLIDE_SINK_STATE_H

#include "base/status.h"
#include "collide/query.h"

/* What the sink does with triangles: refuse them as it has no mesh, cache them, or drop them. */
typedef enum SinkMode { SINK_NO_SHAPE, SINK_ACCEPTING, SINK_SKIPPING } SinkMode;

/* The region in the coordinates of a mesh that is turned or scaled. */
typedef struct MeshSearch {
    FloatBox box;
    float scale[3]; /* The metres in a unit along each axis. */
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
    MeshSearch search;        /* Set only if the transform uses its axes. */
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

/* Stores the status, and returns whether the gather may continue. */
static inline bool record_status(TreadSink *sink, TreadStatus status) {
    sink->status = status;
    return status.code == TREAD_OK;
}

static inline bool sink_wants_only_moved(const TreadSink *sink) {
    return sink->visitor != NULL && sink->visitor->wants_only_moved;
}

#endif
