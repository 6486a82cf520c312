/* The sink checks what a scene gives it, turns it into the region's frame and fills the patch. */
#ifndef TREAD_COLLIDE_SINK_H
#define TREAD_COLLIDE_SINK_H

#include "base/status.h"
#include "collide/query.h"

typedef enum SinkMode { SINK_NO_SHAPE, SINK_TAKING, SINK_SKIPPING } SinkMode;

struct TreadSink {
    TreadQuery *query;
    const Region *region;
    const Visitor *visitor; /* if there is one, it gets the bodies and the patch gets nothing */
    TreadStatus status;

    bool is_trusted; /* what is now being given was checked when it was stored */
    bool has_place;
    TreadPose place; /* of the next shape, in its body */

    /* The shape being received. A point of it lies at axes * point + shift in the patch. */
    SinkMode mode;
    TriangleCache *cache;
    Axes axes;
    Vec3 shift;
    Placement placement; /* the same, in floats */
};

static inline void tr_sink_open(TreadSink *sink, TreadQuery *query, const Region *region,
                                const Visitor *visitor) {
    sink->query = query;
    sink->region = region;
    sink->visitor = visitor;
    sink->status = success();
    sink->mode = SINK_NO_SHAPE;
    sink->has_place = sink->is_trusted = false;
}

static inline bool sink_wants_only_moved(const TreadSink *sink) {
    return sink->visitor != NULL && sink->visitor->wants_only_moved;
}

/* Like tread_sink_triangles, for triangles that are packed and checked already. */
bool tr_sink_packs(TreadSink *sink, const Pack *packs, uint32_t count);

#endif
