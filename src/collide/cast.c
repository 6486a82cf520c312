/* The public casts and the overlap test. A long cast goes in legs, each with a gather of its own.
 */
#include "base/status.h"
#include "collide/convex.h"
#include "collide/sweep.h"

#define MAX_TRAVEL 1e6

/* Legs double through empty space and shrink where geometry is dense. In metres. */
#define FIRST_LEG 4.0
#define SHORTEST_LEG 0.25
#define LONGEST_LEG 64.0 /* so that a patch's floats stay exact; only empty legs are longer */

/* A leg that meets more triangles than this is tried again, shorter. */
#define LEG_BUDGET 256U

/* Legs overlap by this much, in metres, so that rounding leaves no gap between them. */
#define LEG_OVERLAP 1e-3

typedef struct Cast {
    TreadQuery *query;
    ConvexProxy proxy; /* placed about `origin` */
    bool is_ray;
    Vec3 origin; /* a point inside the shape, at the start */
    Vec3 direction;
    double length;
    TreadFilter filter;
} Cast;

static TreadStatus begin_cast(Cast *cast, const TreadConvex *convex, TreadPose start, Vec3 travel) {
    REQUIRE(cast->query);
    TRY(tr_check_convex(convex));
    if (!pose_is_valid(start)) {
        return bad_value("the start of a cast or an overlap test" MUST_BE_A_POSE);
    }
    cast->length = vec_length(travel);
    if (!within(cast->length, 0, MAX_TRAVEL)) {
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
    cast->direction = vec_normalize(travel);
    return success();
}

/* The region that the shape sweeps in `leg` metres, from `done` metres along. */
static Region leg_region(const Cast *cast, double done, double leg) {
    const TreadBox bounds = box_expanded(tr_proxy_bounds(&cast->proxy), LEG_OVERLAP);
    const uint32_t budget = leg > LONGEST_LEG ? 0 : LEG_BUDGET;
    return (Region){.origin = vec_add_scaled(cast->origin, cast->direction, done),
                    .axes = axes_identity(),
                    .box = box_union(bounds, box_moved(bounds, vec_scale(cast->direction, leg))),
                    .filter = cast->filter,
                    .budget = leg > SHORTEST_LEG ? budget : MAX_CACHED_TRIANGLES,
                    .find_solids = done == 0};
}

static TreadHit sweep_leg(const Cast *cast, double leg) {
    TreadQuery *query = cast->query;
    const ShapeInfo *solid = tr_solid_at_origin(&query->cache);
    if (solid != NULL) {
        return (TreadHit){true,          0, vec_all(0), vec_scale(cast->direction, -1), solid->body,
                          solid->surface};
    }
    const Vec3 travel = vec_scale(cast->direction, leg);
    return cast->is_ray ? tr_sweep_ray(query->kernels, &query->cache, vec_all(0), travel)
                        : tr_sweep_proxy(query->kernels, &query->cache, &cast->proxy, travel);
}

static TreadStatus run_cast(const Cast *cast, TreadHit *hit) {
    double done = 0;
    double longest = FIRST_LEG;
    for (;;) {
        const bool is_last = cast->length - done <= longest;
        const double leg = is_last ? cast->length - done : longest;
        const Region region = leg_region(cast, done, leg);
        const TreadStatus gathered = tr_gather(cast->query, &region);
        if (gathered.code == TREAD_LIMIT && leg > SHORTEST_LEG) {
            longest = leg / 4;
            continue;
        }
        TRY(gathered);
        const TreadHit found = sweep_leg(cast, leg);
        if (found.found || is_last) {
            *hit = found;
            if (found.found) {
                hit->point = vec_add(region.origin, found.point);
                hit->fraction = cast->length > 0 ? (done + found.fraction * leg) / cast->length : 0;
            }
            return success();
        }
        done += leg - LEG_OVERLAP;
        longest *= cast->query->cache.count < LEG_BUDGET / 4 ? 2 : 1;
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

/* Marks the pieces that the shape touches, along with those that hold it. */
static void mark_overlaps(const Cast *cast) {
    const TriangleCache *cache = &cast->query->cache;
    for (uint32_t i = 0; i < cache->count; i++) {
        ShapeInfo *shape =
            (ShapeInfo *)cache->shapes.items + (uint32_t)*cache_cell(cache, COLUMN_SHAPE, i);
        if (!shape->overlaps) {
            const Triangle triangle = cache_triangle(cache, i);
            shape->overlaps = tr_separation(&cast->proxy, &triangle).distance <= 0;
        }
    }
}

/* Whether an earlier piece of the same body overlaps too. A body's pieces come together. */
static bool is_repeat(const ShapeInfo *shapes, uint32_t index) {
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
    const Region region = leg_region(&cast, 0, 0);
    TRY(tr_gather(query, &region));
    mark_overlaps(&cast);
    const ShapeInfo *shapes = query->cache.shapes.items;
    *count = 0;
    for (uint32_t i = 0; i < query->cache.shape_count; i++) {
        if (shapes[i].overlaps && !is_repeat(shapes, i)) {
            if (*count < capacity) {
                bodies[*count] = shapes[i].body;
            }
            ++*count;
        }
    }
    return success();
}
