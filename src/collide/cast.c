/* The public ray cast, shape cast and overlap test. A long cast is cut into sections, each with a
 * gather of its own. */
#include "base/status.h"
#include "collide/convex.h"
#include "collide/gather.h"
#include "collide/sweep.h"

/* The longest cast, in m. */
#define MAX_CAST_LENGTH 1e6

/* Sections double in length through empty space, and shrink where geometry is dense. The maximum
 * keeps the triangle cache's floats accurate, so only an empty section may be longer. All three
 * lengths are in m. */
#define FIRST_SECTION_LENGTH 4.0
#define MIN_SECTION_LENGTH 0.25
#define MAX_SECTION_LENGTH 64.0

/* A section that gathers more triangles than this is shortened and tried again. */
#define SECTION_TRIANGLE_BUDGET 256U

/* Sections overlap by this much, in m, so that rounding leaves no gap between them. */
#define SECTION_OVERLAP 1e-3

typedef struct Cast {
    TreadQuery *query;
    ConvexProxy proxy; /* The shape being cast, relative to `origin`. */
    bool is_ray;
    Vec3 origin; /* A point inside the shape at the start, in world coordinates. */
    Vec3 direction;
    double length;
    TreadFilter filter;
} Cast;

static TreadStatus begin_cast(Cast *cast, const TreadConvex *convex, TreadPose start,
                              Vec3 displacement) {
    REQUIRE(cast->query);
    TRY(tr_check_convex(convex));
    if (!pose_is_valid(start)) {
        return bad_value("the start of a cast or an overlap test" MUST_BE_A_POSE);
    }
    cast->length = vec_length(displacement);
    if (!within(cast->length, 0, MAX_CAST_LENGTH)) {
        return bad_value("a cast's travel must be finite and within the limit of 1,000 km");
    }
    const Axes axes = axes_scaled(axes_of(start.rotation), convex->scale);
    Vec3 sum = vec_all(0);
    for (size_t i = 0; i < convex->point_count; i++) {
        sum = vec_add(sum, vec_load(convex->points + 3 * i));
    }
    const Vec3 centre = axes_to_parent(&axes, vec_scale(sum, 1.0 / convex->point_count));
    cast->proxy = (ConvexProxy){convex->points, convex->point_count, axes, vec_scale(centre, -1),
                                convex->radius};
    cast->origin = vec_add(start.position, centre);
    cast->direction = vec_normalize(displacement);
    return success();
}

/* Returns the region that the shape sweeps in `section` metres, from `start_distance` metres along
 * the cast. */
static Region section_region(const Cast *cast, double start_distance, double section) {
    const TreadBox bounds = box_expanded(tr_proxy_bounds(&cast->proxy), SECTION_OVERLAP);
    const uint32_t budget = section > MAX_SECTION_LENGTH ? 0 : SECTION_TRIANGLE_BUDGET;
    return (Region){.origin = vec_add_scaled(cast->origin, cast->direction, start_distance),
                    .axes = axes_identity(),
                    .box =
                        box_union(bounds, box_moved(bounds, vec_scale(cast->direction, section))),
                    .filter = cast->filter,
                    .budget = section > MIN_SECTION_LENGTH ? budget : MAX_CACHED_TRIANGLES,
                    .find_containing = start_distance == 0};
}

static TreadHit sweep_section(const Cast *cast, double section) {
    TreadQuery *query = cast->query;
    const ShapeInfo *solid = shape_at_origin(&query->cache);
    if (solid != NULL) {
        return (TreadHit){true,          0, vec_all(0), vec_scale(cast->direction, -1), solid->body,
                          solid->surface};
    }
    const Vec3 displacement = vec_scale(cast->direction, section);
    return cast->is_ray ? tr_sweep_ray(query->kernels, &query->cache, vec_all(0), displacement)
                        : tr_sweep_proxy(query->kernels, &query->cache, &cast->proxy, displacement);
}

static TreadStatus run_cast(const Cast *cast, TreadHit *hit) {
    double start_distance = 0;
    double max_section = FIRST_SECTION_LENGTH;
    for (;;) {
        const bool is_last = cast->length - start_distance <= max_section;
        const double section = is_last ? cast->length - start_distance : max_section;
        const Region region = section_region(cast, start_distance, section);
        const TreadStatus gathered = gather_region(cast->query, &region);
        if (gathered.code == TREAD_LIMIT && section > MIN_SECTION_LENGTH) {
            max_section = section / 4;
            continue;
        }
        TRY(gathered);
        const TreadHit section_hit = sweep_section(cast, section);
        if (section_hit.found || is_last) {
            *hit = section_hit;
            if (section_hit.found) {
                hit->point = vec_add(region.origin, section_hit.point);
                hit->fraction =
                    cast->length > 0
                        ? (start_distance + section_hit.fraction * section) / cast->length
                        : 0;
            }
            return success();
        }
        start_distance += section - SECTION_OVERLAP;
        max_section *= cast->query->cache.count < SECTION_TRIANGLE_BUDGET / 4 ? 2 : 1;
    }
}

TreadStatus tread_cast_ray(TreadQuery *query, TreadVec3 start, TreadVec3 travel, TreadFilter filter,
                           TreadHit *hit) {
    REQUIRE(hit);
    const TreadConvex point = tread_sphere(0);
    Cast cast = {.query = query, .is_ray = true, .filter = filter};
    TRY(begin_cast(&cast, &point, (TreadPose){start, quat_identity()}, travel));
    return run_cast(&cast, hit);
}

TreadStatus tread_cast_convex(TreadQuery *query, const TreadConvex *convex, TreadPose start,
                              TreadVec3 travel, TreadFilter filter, TreadHit *hit) {
    REQUIRE(hit);
    Cast cast = {.query = query, .filter = filter};
    TRY(begin_cast(&cast, convex, start, travel));
    return run_cast(&cast, hit);
}

/* Marks the gathered shapes whose surfaces the test shape touches. The gather has already marked
 * those that contain it. */
static void mark_overlaps(const Cast *cast) {
    const TriangleCache *cache = &cast->query->cache;
    for (uint32_t i = 0; i < cache->count; i++) {
        ShapeInfo *shape =
            (ShapeInfo *)cache->shapes.items + (uint32_t)*cache_value(cache, COLUMN_SHAPE, i);
        if (!shape->overlaps) {
            const Triangle triangle = cache_triangle(cache, i);
            shape->overlaps = tr_separation(&cast->proxy, &triangle).distance <= 0;
        }
    }
}

/* Returns whether an earlier shape of the same body overlaps too. A body's shapes are
 * consecutive. */
static bool is_body_reported(const ShapeInfo *shapes, uint32_t index) {
    for (uint32_t i = index; i > 0 && shapes[i - 1].body == shapes[index].body; i--) {
        if (shapes[i - 1].overlaps) {
            return true;
        }
    }
    return false;
}

TreadStatus tread_overlap(TreadQuery *query, const TreadConvex *convex, TreadPose pose,
                          TreadFilter filter, TreadBodyId *bodies, uint32_t capacity,
                          uint32_t *count) {
    REQUIRE(count);
    if (capacity > 0) {
        REQUIRE(bodies);
    }
    Cast cast = {.query = query, .filter = filter};
    TRY(begin_cast(&cast, convex, pose, vec_all(0)));
    const Region region = section_region(&cast, 0, 0);
    TRY(gather_region(query, &region));
    mark_overlaps(&cast);
    const ShapeInfo *shapes = query->cache.shapes.items;
    *count = 0;
    for (uint32_t i = 0; i < query->cache.shape_count; i++) {
        if (shapes[i].overlaps && !is_body_reported(shapes, i)) {
            if (*count < capacity) {
                bodies[*count] = shapes[i].body;
            }
            ++*count;
        }
    }
    return success();
}
