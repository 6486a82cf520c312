/* The sink validates the geometry that a scene gives it, transforms it into the region's frame, and
 * fills the triangle cache. */
#ifndef TREAD_COLLIDE_SINK_H
#define TREAD_COLLIDE_SINK_H

#include "collide/sink_state.h"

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

/* Returns the bounds of a shape's points, without its scale and its radius. */
static inline TreadBox bounds_of_points(const TreadConvex *convex) {
    TreadBox box = box_empty();
    for (size_t i = 0; i < convex->point_count; i++) {
        box = box_with(box, vec_load(convex->points + 3 * i));
    }
    return box;
}

static inline TreadBox scaled_bounds(TreadBox box, Vec3 scale) {
    return (TreadBox){vec_mul(box.min, scale), vec_mul(box.max, scale)};
}

/* Does the work of tread_sink_convex for a valid body and shape. `packed` may be NULL. */
bool tr_sink_convex(TreadSink *sink, const TreadBody *body, const TreadConvex *convex,
                    const PackedFaces *packed);

#endif
