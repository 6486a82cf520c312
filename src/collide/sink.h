/* The sink validates the geometry that a scene gives it, transforms it into the region's frame, and
 * fills the triangle cache. */
#ifndef TREAD_COLLIDE_SINK_H
#define TREAD_COLLIDE_SINK_H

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

static inline bool sink_wants_only_moved(const TreadSink *sink) {
    return sink->visitor != NULL && sink->visitor->wants_only_moved;
}

static inline bool is_only_translated(const TreadBody *body, Vec3 scale) {
    return quat_is_identity(body->pose.rotation) && vec_is_zero(vec_sub(scale, vec_all(1))) &&
           !body->has_moved;
}

/* Returns whether the sink takes the triangles of every body that passes its filter, in the world's
 * own axes. */
static inline bool sink_is_plain(const TreadSink *sink) {
    const Region *region = sink->region;
    return sink->visitor == NULL && region->axes.is_identity && !sink->has_child_pose &&
           sink->status.code == TREAD_OK &&
           (region->ignored == NULL || region->ignored[0] == TREAD_NO_BODY);
}

/* Does the work of tread_sink_mesh for a plain sink, and a valid body that passes its filter and is
 * only translated. */
bool tr_sink_translated_mesh(TreadSink *sink, const TreadBody *body);

/* A convex shape's faces, packed once so that no gather has to. */
typedef struct PackedFaces {
    TreadBox bounds; /* The bounds of the shape's points, without its scale or radius. */
    const float *coordinates;
    const uint32_t *codes; /* One for each pack. All but the last pack are full. */
} PackedFaces;

static inline uint32_t pack_count(uint32_t triangles) { return (triangles + LANES - 1) / LANES; }

static inline TreadBox bounds_of_points(const TreadConvex *convex) {
    TreadBox box = box_empty();
    for (size_t i = 0; i < convex->point_count; i++) {
        box = box_with(box, vec_load(convex->points + 3 * i));
    }
    return box;
}

/* Does the work of tread_sink_convex for a valid body and shape. `packed` may be NULL. */
bool tr_sink_convex(TreadSink *sink, const TreadBody *body, const TreadConvex *convex,
                    const PackedFaces *packed);

/* Does the work of tread_sink_triangles for triangles that are already packed and validated. It
 * uses up the list. */
bool tr_sink_packs(TreadSink *sink, PackList *packs);

static inline bool sink_one_pack(TreadSink *sink, const float *coordinates, uint32_t count) {
    return tr_sink_packs(sink, &(PackList){coordinates, &count, 1});
}

#endif
