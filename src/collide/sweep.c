#include "collide/sweep.h"

/* Conservative advancement converges in a few iterations, and slowest when it grazes a round
 * shape. */
#define MAX_ADVANCES 48

/* A sweep aims for the first gap and stops within the second, both in m. At such a gap, sharp
 * shapes still have a normal between them. */
#define TARGET_GAP 1e-7
#define CONTACT_GAP 1e-6

static TreadHit hit_at(double fraction, Vec3 point, Vec3 normal) {
    return (TreadHit){.found = true, .fraction = fraction, .point = point, .normal = normal};
}

static bool has_normal(const Separation *gap) { return vec_length2(gap->normal) > 0; }

/* The normal is not normalised, and is zero for a degenerate triangle. */
static Vec3 face_normal(const Triangle *triangle) {
    const Vec3 *corners = triangle->corners;
    return vec_cross(vec_sub(corners[1], corners[0]), vec_sub(corners[2], corners[0]));
}

/* Returns whether a unit axis separates the whole sweep from the triangle. Mere touching counts as
 * separated. */
static bool stays_apart(const ConvexProxy *proxy, const Triangle *triangle, Vec3 displacement,
                        Vec3 axis) {
    const Vec3 local_axis = axes_to_local(&proxy->axes, axis);
    double low = DBL_MAX;
    double high = -DBL_MAX;
    for (size_t i = 0; i < 3 * (size_t)proxy->count; i++) {
        const double offset = vec_dot(local_axis, vec_load(proxy->points + i / 3 * 3)) +
                              vec_dot(axis, vec_sub(proxy->position, triangle->corners[i % 3]));
        low = min_d(low, offset);
        high = max_d(high, offset);
    }
    const double moved = vec_dot(axis, displacement);
    const double radii = proxy->radius + triangle->radius - TOUCHING_DISTANCE;
    return low + min_d(moved, 0) >= radii || high + max_d(moved, 0) <= -radii;
}

/* A shape that slides over a planar surface touches each seam in it, but must not be stopped by a
 * seam. */
static bool only_grazes(const ConvexProxy *proxy, const Triangle *triangle, Vec3 displacement,
                        Vec3 normal) {
    const Vec3 *corners = triangle->corners;
    const Vec3 axes[] = {normal,
                         face_normal(triangle),
                         proxy->axes.x,
                         proxy->axes.y,
                         proxy->axes.z,
                         vec_cross(displacement, vec_sub(corners[1], corners[0])),
                         vec_cross(displacement, vec_sub(corners[2], corners[1])),
                         vec_cross(displacement, vec_sub(corners[0], corners[2]))};
    for (size_t i = 0; i < sizeof axes / sizeof *axes; i++) {
        if (vec_length2(axes[i]) > 0 &&
            stays_apart(proxy, triangle, displacement, vec_normalize(axes[i]))) {
            return true;
        }
    }
    return false;
}

/* Conservative advancement: the shape moves up to the separating plane again and again, and so can
 * never pass through the triangle. */
static TreadHit sweep_triangle(const ConvexProxy *start, const Triangle *triangle,
                               Vec3 displacement, double max_fraction) {
    Separation gap = tr_separation(start, triangle);
    ConvexProxy proxy = *start;
    double fraction = 0;
    for (int i = 0; i < MAX_ADVANCES && gap.distance > CONTACT_GAP; i++) {
        const double closing = -vec_dot(displacement, gap.normal);
        if (gap.distance > closing * (max_fraction - fraction)) {
            return no_hit();
        }
        fraction += (gap.distance - TARGET_GAP) / closing;
        proxy.position = vec_add_scaled(start->position, displacement, fraction);
        const Separation next = tr_separation(&proxy, triangle);
        gap = has_normal(&next) ? next : (Separation){0, gap.normal, next.point};
    }
    if (only_grazes(start, triangle, displacement, gap.normal)) {
        return no_hit();
    }
    /* Sharp shapes that start in contact have no direction between them. */
    const Vec3 face = vec_normalize(face_normal(triangle));
    return hit_at(fraction, gap.point,
                  has_normal(&gap) ? gap.normal
                                   : vec_scale(face, vec_dot(face, displacement) > 0 ? -1 : 1));
}

/* A ray, and two axes across it onto which triangles are projected. Two triangles get exactly
 * opposite results for the edge that they share, so the test is watertight. */
typedef struct RayFrame {
    Vec3 start, displacement, right, up;
} RayFrame;

static inline bool line_crosses(const RayFrame *ray, const Triangle *triangle) {
    double x[3];
    double y[3];
    for (int i = 0; i < 3; i++) {
        x[i] = vec_dot(ray->right, vec_sub(triangle->corners[i], ray->start));
        y[i] = vec_dot(ray->up, vec_sub(triangle->corners[i], ray->start));
    }
    const double ab = x[0] * y[1] - y[0] * x[1];
    const double bc = x[1] * y[2] - y[1] * x[2];
    const double ca = x[2] * y[0] - y[2] * x[0];
    return (min_d(min_d(ab, bc), ca) >= 0 || max_d(max_d(ab, bc), ca) <= 0) && ab + bc + ca != 0;
}

static inline TreadHit intersect_plane(const RayFrame *ray, const Triangle *triangle) {
    const Vec3 a = triangle->corners[0];
    const Vec3 normal = face_normal(triangle);
    const double closing = vec_dot(normal, ray->displacement);
    if (closing == 0) {
        return no_hit();
    }
    const double fraction = vec_dot(normal, vec_sub(a, ray->start)) / closing;
    if (!within(fraction, 0, 1)) {
        return no_hit();
    }
    return hit_at(fraction, vec_add_scaled(ray->start, ray->displacement, fraction),
                  vec_normalize(vec_scale(normal, closing < 0 ? 1 : -1)));
}

static inline uint32_t find_candidates(const Kernels *kernels, TriangleCache *cache, TreadBox start,
                                       Vec3 displacement) {
    const TreadBox path = {vec_add(start.min, vec_min(displacement, vec_all(0))),
                           vec_add(start.max, vec_max(displacement, vec_all(0)))};
    const FloatBox swept = nearest_float_box(box_expanded(path, TOUCHING_DISTANCE));
    return kernels->overlap_box(cache, &swept);
}

static void keep_earlier(TreadHit *first, TreadHit hit, const TriangleCache *cache,
                         uint32_t triangle) {
    if (hit.found && (!first->found || hit.fraction < first->fraction)) {
        *first = hit;
        first->body = cache_shape(cache, triangle)->body;
        first->surface = cache_shape(cache, triangle)->surface;
    }
}

static TreadHit sweep_point(Vec3 start, const Triangle *triangle, Vec3 displacement,
                            double max_fraction) {
    static const float origin[3] = {0};
    const ConvexProxy point = {origin, 1, axes_identity(), start, 0};
    return sweep_triangle(&point, triangle, displacement, max_fraction);
}

TreadHit tr_sweep_ray(const Kernels *kernels, TriangleCache *cache, Vec3 start, Vec3 displacement) {
    const Vec3 right = vec_perpendicular(displacement);
    const RayFrame ray = {start, displacement, right, vec_cross(displacement, right)};
    const uint32_t count = find_candidates(kernels, cache, (TreadBox){start, start}, displacement);
    TreadHit first = no_hit();
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t index = shortlisted_row(cache, i);
        const Triangle triangle = cache_triangle(cache, index);
        if (triangle.radius > 0) {
            keep_earlier(&first, sweep_point(start, &triangle, displacement, first.fraction), cache,
                         index);
        } else if (line_crosses(&ray, &triangle)) {
            keep_earlier(&first, intersect_plane(&ray, &triangle), cache, index);
        }
    }
    return first;
}

TreadHit tr_sweep_proxy(const Kernels *kernels, TriangleCache *cache, const ConvexProxy *proxy,
                        Vec3 displacement) {
    const uint32_t count = find_candidates(kernels, cache, tr_proxy_bounds(proxy), displacement);
    TreadHit first = no_hit();
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t index = shortlisted_row(cache, i);
        const Triangle triangle = cache_triangle(cache, index);
        keep_earlier(&first, sweep_triangle(proxy, &triangle, displacement, first.fraction), cache,
                     index);
    }
    return first;
}

bool tr_segment_touches_body(const TriangleCache *cache, Vec3 from, Vec3 to, TreadBodyId body) {
    float ends[6];
    vec_store(ends, from);
    vec_store(ends + 3, to);
    const ConvexProxy segment = {ends, 2, axes_identity(), vec_all(0), TOUCHING_DISTANCE};
    for (uint32_t i = 0; i < cache->count; i++) {
        const Triangle triangle = cache_triangle(cache, i);
        if (cache_shape(cache, i)->body == body &&
            tr_separation(&segment, &triangle).distance <= 0) {
            return true;
        }
    }
    return false;
}
