#include "collide/sink.h"
#include "collide/body.h"
#include "collide/clip.h"
#include "collide/convex.h"
#include "collide/distance.h"
#include "collide/hull.h"

/* A huge triangle is cut this far outside the region, so that no search meets the new edges. */
#define CUT_MARGIN 1.0

static bool is_open(const TreadSink *sink) { return sink != NULL && sink->status.code == TREAD_OK; }

/* Keeps the status, and says whether to go on. */
static bool goes_on(TreadSink *sink, TreadStatus status) {
    sink->status = status;
    return status.code == TREAD_OK;
}

static bool make_room(TreadSink *sink, uint32_t more) {
    TriangleCache *cache = sink->cache;
    return cache_has_room(cache, more) || tr_cache_grow(cache, &sink->query->allocator, more) ||
           goes_on(sink, no_memory());
}

static bool within_budget(TreadSink *sink) {
    const TriangleCache *cache = sink->cache;
    return (cache->count <= sink->region->budget && cache->shape_count < MAX_CACHED_TRIANGLES) ||
           goes_on(sink, failure(TREAD_LIMIT,
                                 "one query met more than the limit of 16 million triangles"));
}

static ShapeInfo *current_shape(const TreadSink *sink) {
    const TriangleCache *cache = sink->cache;
    return (ShapeInfo *)cache->shapes.items + cache->shape_count - 1;
}

/* Sets the sink's axes and shift from the body's pose, without any scale. */
static inline void place_body(TreadSink *sink, const TreadBody *body) {
    const Region *region = sink->region;
    TreadPose pose = body_pose(body, region->rewind);
    if (sink->has_place) {
        pose = (TreadPose){pose_to_parent(pose, sink->place.position),
                           quat_mul(pose.rotation, sink->place.rotation)};
        sink->has_place = false;
    }
    sink->axes = axes_relative(&region->axes, axes_of(pose.rotation));
    sink->shift = axes_to_local(&region->axes, vec_sub(pose.position, region->origin));
}

static inline bool is_wanted(const TreadSink *sink, const TreadBody *body) {
    for (const TreadBodyId *id = sink->region->ignored; id != NULL && *id != TREAD_NO_BODY; id++) {
        if (*id == body->id) {
            return false;
        }
    }
    return filter_sees(&sink->region->filter, body->id, body->layers, body->kind) &&
           (body->has_moved || !sink_wants_only_moved(sink));
}

static inline bool begin_shape_info(TreadSink *sink, const TreadBody *body) {
    const Region *region = sink->region;
    const bool is_one_way = region->splits_one_way && body->kind == TREAD_KIND_ONE_WAY;
    TriangleCache *cache = is_one_way ? &sink->query->one_way : &sink->query->cache;
    if ((cache->shape_count + 1) * sizeof(ShapeInfo) > cache->shapes.bytes &&
        !tr_buffer_reserve(&cache->shapes, &sink->query->allocator, cache->shape_count + 1,
                           sizeof(ShapeInfo))) {
        return goes_on(sink, no_memory());
    }
    sink->cache = cache;
    sink->mode = SINK_TAKING;
    sink->placement.shape = (float)cache->shape_count++;
    ShapeInfo *shape = current_shape(sink);
    *shape = (ShapeInfo){.body = body->id,
                         .surface = body->surface,
                         .grip = (float)body->grip,
                         .drag = (float)body->drag,
                         .is_loose = (body->kind & RIGID_KINDS) != 0};
    if (!vec_is_zero(body->flow)) {
        shape->has_flow = true;
        const Axes own = axes_relative(&region->axes, axes_of(body->pose.rotation));
        vec_store(shape->flow, axes_to_parent(&own, body->flow));
    }
    if (body->has_moved) {
        const Vec3 back = pose_displacement(body->pose, body->last_pose, region->origin);
        vec_store(shape->shift, axes_to_local(&region->axes, vec_scale(back, -1)));
    }
    return true;
}

static bool is_unscaled(Vec3 scale) { return vec_is_zero(vec_sub(scale, vec_all(1))); }

static inline void finish_placement(TreadSink *sink, Vec3 pivot, TreadBox wanted, double radius) {
    Placement *placement = &sink->placement;
    placement->is_turned = !sink->axes.is_identity;
    if (placement->is_turned) {
        vec_store(placement->axes[0], sink->axes.x);
        vec_store(placement->axes[1], sink->axes.y);
        vec_store(placement->axes[2], sink->axes.z);
    }
    vec_store(placement->pivot, pivot);
    vec_store(placement->shift,
              vec_add(sink->shift, axes_to_parent(&sink->axes, vec_load(placement->pivot))));
    placement->wanted =
        float_box(placement->is_turned ? wanted : box_moved(wanted, vec_scale(sink->shift, -1)));
    placement->radius = (float)radius;
}

static void append_triangle(TreadSink *sink, Vec3 a, Vec3 b, Vec3 c) {
    TriangleCache *cache = sink->cache;
    float row[GATHERED_COLUMNS];
    vec_store(row + COLUMN_A, a);
    vec_store(row + COLUMN_B, b);
    vec_store(row + COLUMN_C, c);
    row[COLUMN_RADIUS] = sink->placement.radius;
    row[COLUMN_SHAPE] = sink->placement.shape;
    for (Column column = 0; column < GATHERED_COLUMNS; column++) {
        *cache_cell(cache, column, cache->count) = row[column];
    }
    cache->count++;
}

/* Places one triangle in doubles, and keeps only the part near the region. */
static bool add_huge(TreadSink *sink, Pack pack, unsigned lane) {
    Polygon polygon = {.count = 3};
    for (size_t corner = 0; corner < 3; corner++) {
        const float *x = pack.runs + 3 * corner * pack.count + lane;
        const Vec3 own = vec(x[0], x[pack.count], x[2 * (size_t)pack.count]);
        polygon.corners[corner] = vec_add(sink->shift, axes_to_parent(&sink->axes, own));
    }
    const TreadBox wanted = box_expanded(sink->region->box, sink->placement.radius);
    tr_clip_polygon(&polygon, box_expanded(wanted, CUT_MARGIN));
    if (!make_room(sink, MAX_POLYGON_CORNERS)) {
        return false;
    }
    for (uint32_t i = 2; i < polygon.count; i++) {
        append_triangle(sink, polygon.corners[0], polygon.corners[i - 1], polygon.corners[i]);
    }
    return true;
}

bool tr_sink_packs(TreadSink *sink, const Pack *packs, uint32_t count) {
    while (count > 0) {
        if (!make_room(sink, LANES * count)) {
            return false;
        }
        Added added = sink->query->kernels->add(sink->cache, &sink->placement, packs, count);
        packs += added.packs;
        count -= added.packs;
        while (added.huge != 0) {
            if (!add_huge(sink, packs[-1], take_lane(&added.huge))) {
                return false;
            }
        }
    }
    return within_budget(sink);
}

/* Adds `count` triangles. Without indices, every three points are one. */
static bool add_triangles(TreadSink *sink, const float *points, const uint32_t *indices,
                          size_t count) {
    for (size_t first = 0; first < count; first += LANES) {
        float runs[9 * LANES] = {0};
        const size_t packed = count - first < LANES ? count - first : LANES;
        for (size_t i = 0; i < 3 * packed; i++) {
            const size_t point = indices != NULL ? indices[3 * first + i] : 3 * first + i;
            pack_corner(runs, packed, i, vec_load(points + 3 * point));
        }
        if (!tr_sink_packs(sink, &(Pack){runs, (uint32_t)packed}, 1)) {
            return false;
        }
    }
    return true;
}

/* The half size of a box, once it is bounded along some axes. */
static Vec3 half_within(const Axes *axes, Vec3 half) {
    if (axes->is_identity) {
        return half;
    }
    const Axes spread = axes_abs(axes);
    return axes_to_local(&spread, half);
}

bool tread_sink_place(TreadSink *sink, TreadPose pose) {
    if (!is_open(sink)) {
        return false;
    }
    sink->has_place = true;
    sink->place = pose;
    return pose_is_valid(pose) || goes_on(sink, bad_value("a shape's place" MUST_BE_A_POSE));
}

bool tread_sink_fail(TreadSink *sink, const char *message) {
    return is_open(sink) &&
           goes_on(sink,
                   bad_geometry(0, message != NULL ? message
                                                   : "the scene has a shape that it cannot give"));
}

bool tread_sink_wants_triangles(const TreadSink *sink) {
    return is_open(sink) && sink->mode == SINK_TAKING;
}

/* Returns the region's box in the mesh's own coordinates. */
static TreadBox place_mesh(TreadSink *sink, const TreadBody *body, Vec3 scale) {
    const Region *region = sink->region;
    if (region->axes.is_identity && quat_is_identity(body->pose.rotation) && is_unscaled(scale) &&
        !body->has_moved && !sink->has_place) {
        /* As most levels are. */
        sink->axes.is_identity = true;
        sink->shift = vec_sub(body->pose.position, region->origin);
        finish_placement(sink, vec_scale(sink->shift, -1), region->box, 0);
        return box_moved(region->box, vec_scale(sink->shift, -1));
    }
    place_body(sink, body);
    const Vec3 unscale = vec(1 / scale.x, 1 / scale.y, 1 / scale.z);
    const Vec3 centre =
        vec_mul(axes_to_local(&sink->axes, vec_sub(box_centre(region->box), sink->shift)), unscale);
    const Vec3 half = vec_mul(half_within(&sink->axes, box_half(region->box)), vec_abs(unscale));
    sink->axes = axes_scaled(sink->axes, scale);
    finish_placement(sink, centre, region->box, 0);
    return box_around(centre, half);
}

bool tread_sink_mesh(TreadSink *sink, const TreadBody *body, TreadVec3 scale, TreadBox *wanted) {
    if (!is_open(sink) || !(sink->is_trusted || (goes_on(sink, tr_check_mesh_scale(scale)) &&
                                                 goes_on(sink, tr_check_mesh_body(body))))) {
        return false;
    }
    const TreadBox own = place_mesh(sink, body, scale);
    if (wanted != NULL) {
        *wanted = own;
    }
    sink->mode = SINK_SKIPPING;
    if (!is_wanted(sink, body)) {
        return true;
    }
    if (sink->visitor != NULL) {
        sink->visitor->visit_body(sink->visitor->context, body, NULL);
        return true;
    }
    return begin_shape_info(sink, body);
}

bool tread_sink_triangles(TreadSink *sink, const float *corners, uint32_t count) {
    if (!is_open(sink)) {
        return false;
    }
    if (sink->mode == SINK_NO_SHAPE) {
        return goes_on(sink, bad_value("the scene gave triangles without calling tread_sink_mesh"));
    }
    return sink->mode == SINK_SKIPPING ||
           (goes_on(sink, tr_check_points(corners, 3 * (size_t)count)) &&
            add_triangles(sink, corners, NULL, count));
}

static ConvexProxy proxy_of(const TreadSink *sink, const TreadConvex *convex) {
    return (ConvexProxy){convex->points, convex->point_count,
                         axes_scaled(sink->axes, convex->scale), sink->shift, convex->radius};
}

static bool add_convex(TreadSink *sink, const TreadConvex *convex) {
    if (sink->region->find_solids) {
        const ConvexProxy proxy = proxy_of(sink, convex);
        current_shape(sink)->overlaps = tr_separation(&proxy, &(Triangle){0}).distance <= 0;
    }
    sink->axes = axes_scaled(sink->axes, convex->scale);
    finish_placement(sink, vec_all(0), box_expanded(sink->region->box, convex->radius),
                     convex->radius);
    TreadConvex faced = *convex;
    if (faced.face_count == 0 &&
        !tr_find_faces(&faced, &sink->query->hull_scratch, &sink->query->allocator)) {
        return goes_on(sink, no_memory());
    }
    return add_triangles(sink, faced.points, faced.faces, faced.face_count);
}

static bool take_convex(TreadSink *sink, const TreadBody *body, const TreadConvex *convex) {
    place_body(sink, body);
    bool is_taken = true;
    if (is_wanted(sink, body) && sink->visitor != NULL) {
        const ConvexProxy proxy = proxy_of(sink, convex);
        sink->visitor->visit_body(sink->visitor->context, body, &proxy);
    } else if (is_wanted(sink, body)) {
        is_taken = begin_shape_info(sink, body) && add_convex(sink, convex);
    }
    sink->mode = SINK_NO_SHAPE;
    return is_taken;
}

bool tread_sink_convex(TreadSink *sink, const TreadBody *body, const TreadConvex *convex) {
    return is_open(sink) &&
           (sink->is_trusted ||
            (goes_on(sink, tr_check_convex(convex)) && goes_on(sink, tr_check_body(body)))) &&
           take_convex(sink, body, convex);
}

bool tread_sink_character(TreadSink *sink, const TreadCharacter *character) {
    if (!is_open(sink) || !(sink->is_trusted || goes_on(sink, tr_check_character(character)))) {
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
    return take_convex(sink, &body, &capsule);
}
