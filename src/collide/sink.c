#include "collide/sink.h"
#include "collide/body.h"
#include "collide/convex.h"
#include "collide/distance.h"
#include "collide/hull.h"
#include "collide/sink_triangles.h"

static bool is_ok(const TreadSink *sink) { return sink != NULL && sink->status.code == TREAD_OK; }

static ShapeInfo *current_shape(const TreadSink *sink) {
    const TriangleCache *cache = sink->cache;
    return (ShapeInfo *)cache->shapes.items + cache->shape_count - 1;
}

/* Sets the sink's axes and translation from the body's pose and any child pose, without scale. */
static inline void transform_body(TreadSink *sink, const TreadBody *body) {
    const Region *region = sink->region;
    TreadPose pose = body_pose(body, region->rewind);
    if (sink->has_child_pose) {
        pose = (TreadPose){pose_to_parent(pose, sink->child_pose.position),
                           quat_mul(pose.rotation, sink->child_pose.rotation)};
        sink->has_child_pose = false;
    }
    sink->axes = axes_relative(&region->axes, axes_of(pose.rotation));
    sink->translation = axes_to_local(&region->axes, vec_sub(pose.position, region->origin));
}

static inline bool passes_filter(const TreadSink *sink, const TreadBody *body) {
    for (const TreadBodyId *id = sink->region->ignored; id != NULL && *id != TREAD_NO_BODY; id++) {
        if (*id == body->id) {
            return false;
        }
    }
    return filter_sees(&sink->region->filter, body->id, body->layers, body->kind) &&
           (body->has_moved || !sink_wants_only_moved(sink));
}

/* Records how a body's surface moves, in the region's axes. */
static void add_motion(ShapeInfo *shape, const TreadBody *body, const Region *region) {
    if (!vec_is_zero(body->flow)) {
        shape->has_surface_velocity = true;
        const Axes body_axes = axes_relative(&region->axes, axes_of(body->pose.rotation));
        vec_store(shape->surface_velocity, axes_to_parent(&body_axes, body->flow));
    }
    if (body->has_moved) {
        const Vec3 reverse_displacement =
            pose_displacement(body->pose, body->last_pose, region->origin);
        vec_store(shape->displacement,
                  axes_to_local(&region->axes, vec_scale(reverse_displacement, -1)));
    }
}

static inline bool begin_shape_info(TreadSink *sink, const TreadBody *body) {
    const bool is_one_way = body->kind == TREAD_KIND_ONE_WAY && sink->region->splits_one_way;
    TriangleCache *cache = is_one_way ? &sink->query->one_way : &sink->query->cache;
    if ((cache->shape_count + 1) * sizeof(ShapeInfo) > cache->shapes.bytes &&
        !tr_buffer_reserve(&cache->shapes, &sink->query->allocator, cache->shape_count + 1,
                           sizeof(ShapeInfo))) {
        return record_status(sink, no_memory());
    }
    sink->cache = cache;
    sink->mode = SINK_ACCEPTING;
    sink->transform.shape = (float)cache->shape_count++;
    ShapeInfo *shape = current_shape(sink);
    *shape = (ShapeInfo){.body = body->id,
                         .surface = body->surface,
                         .grip = (float)body->grip,
                         .drag = (float)body->drag,
                         .is_dynamic = (body->kind & RIGID_KINDS) != 0,
                         .is_climbable = body->is_climbable};
    if (body->has_moved || !vec_is_zero(body->flow)) {
        add_motion(shape, body, sink->region);
    }
    return true;
}

static inline void finish_transform(TreadSink *sink, Vec3 pivot, TreadBox query_box,
                                    double radius) {
    ShapeTransform *transform = &sink->transform;
    transform->uses_axes = !sink->axes.is_identity;
    if (transform->uses_axes) {
        vec_store(transform->axes[0], sink->axes.x);
        vec_store(transform->axes[1], sink->axes.y);
        vec_store(transform->axes[2], sink->axes.z);
    }
    vec_store(transform->pivot, pivot);
    vec_store(transform->translation,
              vec_add(sink->translation, axes_to_parent(&sink->axes, vec_load(transform->pivot))));
    transform->query_box = float_box(
        transform->uses_axes ? query_box : box_moved(query_box, vec_scale(sink->translation, -1)));
    transform->radius = (float)radius;
    transform->rounding = (float)sink->region->rounding;
}

/* Returns the half extents of a box's bounds along other axes. */
static Vec3 local_half_extents(const Axes *axes, Vec3 half) {
    if (axes->is_identity) {
        return half;
    }
    const Axes absolute = axes_abs(axes);
    return axes_to_local(&absolute, half);
}

bool tread_sink_place(TreadSink *sink, TreadPose pose) {
    if (!is_ok(sink)) {
        return false;
    }
    sink->has_child_pose = true;
    sink->child_pose = pose;
    return pose_is_valid(pose) || record_status(sink, bad_value("a shape's place" MUST_BE_A_POSE));
}

bool tread_sink_fail(TreadSink *sink, const char *message) {
    return is_ok(sink) &&
           record_status(sink, bad_geometry(0, message != NULL
                                                   ? message
                                                   : "the scene has a shape that it cannot give"));
}

bool tread_sink_wants_triangles(const TreadSink *sink) {
    return is_ok(sink) && sink->mode == SINK_ACCEPTING;
}

/* Sets the sink's transform and search for a mesh that is only translated, as most levels are. */
static inline void translate_mesh(TreadSink *sink, const TreadBody *body) {
    const Region *region = sink->region;
    ShapeTransform *transform = &sink->transform;
    const Vec3 origin = vec_sub(region->origin, body->pose.position);
    sink->axes.is_identity = true;
    sink->translation = vec_scale(origin, -1);
    transform->uses_axes = false;
    vec_store(transform->pivot, origin);
    vec_store(transform->translation, vec_sub(vec_load(transform->pivot), origin));
    transform->query_box = nearest_float_box(box_moved(region->box, origin));
    /* The box has been rounded by up to this much, which matters far from the mesh's origin. */
    const double error = FLT_EPSILON * (fabs(origin.x) + fabs(origin.y) + fabs(origin.z));
    transform->rounding = (float)(region->rounding + error);
    transform->radius = 0;
}

/* Sets the sink's transform and search for any mesh. Returns the region's box in the mesh's own
 * coordinates. */
static TreadBox transform_mesh(TreadSink *sink, const TreadBody *body, Vec3 scale) {
    const Region *region = sink->region;
    transform_body(sink, body);
    const Vec3 inverse_scale = vec(1 / scale.x, 1 / scale.y, 1 / scale.z);
    const Vec3 centre =
        vec_mul(axes_to_local(&sink->axes, vec_sub(box_centre(region->box), sink->translation)),
                inverse_scale);
    const Vec3 half =
        vec_mul(local_half_extents(&sink->axes, box_half(region->box)), vec_abs(inverse_scale));
    sink->axes = axes_scaled(sink->axes, scale);
    finish_transform(sink, centre, region->box, 0);
    sink->search = (MeshSearch){float_box(box_around(centre, half)),
                                {(float)scale.x, (float)scale.y, (float)scale.z}};
    return box_around(centre, half);
}

bool tr_sink_translated_mesh(TreadSink *sink, const TreadBody *body) {
    translate_mesh(sink, body);
    return begin_shape_info(sink, body);
}

bool tread_sink_mesh(TreadSink *sink, const TreadBody *body, TreadVec3 scale, TreadBox *wanted) {
    if (!is_ok(sink) || !(sink->is_validated || (record_status(sink, tr_check_mesh_scale(scale)) &&
                                                 record_status(sink, tr_check_mesh_body(body))))) {
        return false;
    }
    const Region *region = sink->region;
    TreadBox local_box = box_moved(region->box, vec_sub(region->origin, body->pose.position));
    if (region->axes.is_identity && !sink->has_child_pose && is_only_translated(body, scale)) {
        translate_mesh(sink, body);
    } else {
        local_box = transform_mesh(sink, body, scale);
    }
    if (wanted != NULL) {
        const double rounding = region->rounding;
        const Vec3 reach = vec_abs(vec(rounding / scale.x, rounding / scale.y, rounding / scale.z));
        *wanted = (TreadBox){vec_sub(local_box.min, reach), vec_add(local_box.max, reach)};
    }
    sink->mode = SINK_SKIPPING;
    if (!passes_filter(sink, body)) {
        return true;
    }
    if (sink->visitor != NULL) {
        sink->visitor->visit_body(sink->visitor->context, body, NULL);
        return true;
    }
    return begin_shape_info(sink, body);
}

bool tread_sink_triangles(TreadSink *sink, const float *corners, uint32_t count) {
    if (!is_ok(sink)) {
        return false;
    }
    if (sink->mode == SINK_NO_SHAPE) {
        return record_status(sink,
                             bad_value("the scene gave triangles without calling tread_sink_mesh"));
    }
    return sink->mode == SINK_SKIPPING ||
           (record_status(sink, tr_check_points(corners, 3 * (size_t)count)) &&
            tr_sink_indexed(sink, corners, NULL, count));
}

static ConvexProxy proxy_of(const TreadSink *sink, const TreadConvex *convex) {
    return (ConvexProxy){convex->points, convex->point_count,
                         axes_scaled(sink->axes, convex->scale), sink->translation, convex->radius};
}

/* Returns whether a shape contains the region's origin. Its bounds settle that for most shapes. */
static bool contains_origin(const TreadSink *sink, const TreadConvex *convex,
                            const PackedFaces *packed) {
    const TreadBox points = packed != NULL ? packed->bounds : bounds_of_points(convex);
    const TreadBox bounds =
        box_expanded(scaled_bounds(points, convex->scale), convex->radius + TOUCHING_DISTANCE);
    const Vec3 origin = axes_to_local(&sink->axes, vec_scale(sink->translation, -1));
    if (!box_contains(&bounds, &(TreadBox){origin, origin})) {
        return false;
    }
    const ConvexProxy proxy = proxy_of(sink, convex);
    return tr_separation(&proxy, &(Triangle){0}).distance <= 0;
}

static bool add_convex(TreadSink *sink, const TreadConvex *convex, const PackedFaces *packed) {
    current_shape(sink)->overlaps =
        sink->region->find_containing && contains_origin(sink, convex, packed);
    sink->axes = axes_scaled(sink->axes, convex->scale);
    finish_transform(sink, vec_all(0), box_expanded(sink->region->box, convex->radius),
                     convex->radius);
    if (packed != NULL) {
        return tr_sink_packed_faces(sink, packed, convex->face_count);
    }
    TreadConvex with_faces = *convex;
    if (with_faces.face_count == 0 &&
        !tr_find_faces(&with_faces, &sink->query->hull_scratch, &sink->query->allocator)) {
        return record_status(sink, no_memory());
    }
    return tr_sink_indexed(sink, with_faces.points, with_faces.faces, with_faces.face_count);
}

bool tr_sink_convex(TreadSink *sink, const TreadBody *body, const TreadConvex *convex,
                    const PackedFaces *packed) {
    if (!is_ok(sink)) {
        return false;
    }
    transform_body(sink, body);
    bool should_continue = true;
    if (passes_filter(sink, body) && sink->visitor != NULL) {
        const ConvexProxy proxy = proxy_of(sink, convex);
        sink->visitor->visit_body(sink->visitor->context, body, &proxy);
    } else if (passes_filter(sink, body)) {
        should_continue = begin_shape_info(sink, body) && add_convex(sink, convex, packed);
    }
    sink->mode = SINK_NO_SHAPE;
    return should_continue;
}

bool tread_sink_convex(TreadSink *sink, const TreadBody *body, const TreadConvex *convex) {
    return is_ok(sink) && record_status(sink, tr_check_convex(convex)) &&
           record_status(sink, tr_check_body(body)) && tr_sink_convex(sink, body, convex, NULL);
}

bool tread_sink_character(TreadSink *sink, const TreadCharacter *character) {
    if (!is_ok(sink) ||
        !(sink->is_validated || record_status(sink, tr_check_character(character)))) {
        return false;
    }
    sink->mode = SINK_NO_SHAPE;
    if (!filter_sees(&sink->region->filter, character->id, character->layers,
                     TREAD_KIND_CHARACTER)) {
        return true;
    }
    if (sink->visitor != NULL) {
        sink->visitor->visit_character(sink->visitor->context, character);
        return true;
    }
    const TreadBody body = tr_character_body(character);
    const TreadConvex capsule = tread_capsule(character->radius, character->height);
    return tr_sink_convex(sink, &body, &capsule, NULL);
}
