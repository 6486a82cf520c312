/* The sink checks what a scene gives it, turns it into the region's frame and fills the patch. */
#ifndef TREAD_COLLIDE_SINK_H
#define TREAD_COLLIDE_SINK_H

#include "collide/query.h"

typedef enum SinkMode { SINK_NO_SHAPE, SINK_TAKING, SINK_SKIPPING } SinkMode;

struct TreadSink {
    TreadQuery *query;
    const Region *region;
    TreadStatus status;

    /* The shape being received. A point of it lies at axes * point + shift in the patch. */
    SinkMode mode;
    Axes axes;
    Vec3 shift;
    Placement placement; /* the same, in floats */
};

void tr_sink_open(TreadSink *sink, TreadQuery *query, const Region *region);

/* Like tread_sink_triangles, for triangles that are packed and checked already. */
bool tr_sink_pack(TreadSink *sink, Pack pack);

#endif
