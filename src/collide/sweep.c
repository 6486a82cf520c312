#include "collide/sweep.h"

/* Advancing converges in a few rounds, and slowest when it grazes something round. */
#define MAX_ADVANCES 48

/* A sweep stops between these gaps, in metres. Sharp shapes still have a normal there. */
#define AIMED_GAP 1e-7
#define ARRIVED_GAP 1e-6

/* A shape that starts in contact is drawn back this far, in metres, to see which way is out. */
#define DRAW_BACK (2 * TOUCHING_DISTANCE)

static TreadHit hit_at(double fraction, Vec3 point, Vec3 normal) {
    return (TreadHit){.found = true, .fraction = fraction, .point = point, .normal = normal};
}

/* The gap to a sharp shape that is in contact, found by drawing it back along `out`. */
static Separation drawn_back(Cloud cloud, const Triangle *triangle, Vec3 out) {
    cloud.position = vec_add_scaled(cloud.position, out, DRAW_BACK);
    Separation gap = tr_separation(&cloud, triangle);
    gap.distance -= DRAW_BACK * vec_dot(gap.normal, out);
    return gap;
}

static bool has_normal(const Separation *gap) { return vec_length2(gap->normal) > 0; }

/* The separation at the start. Sharp shapes that touch have no normal, so try the likely ways out.
 */
static Separation first_gap(const Cloud *cloud, const Triangle *triangle, Vec3 travel) {
    const Separation gap = tr_separation(cloud, triangle);
    if (has_normal(&gap)) {
        return gap;
    }
    const Vec3 *corners = triangle->corners;
    const Vec3 face =
        vec_unit(vec_cross(vec_sub(corners[1], corners[0]), vec_sub(corners[2], corners[0])));
    const Vec3 ways[] = {face, cloud->axes.x, cloud->axes.y, cloud->axes.z, travel};
    Separation best = gap;
    for (size_t i = 0; i < 2 * (sizeof ways / sizeof *ways); i++) {
        const Separation drawn =
            drawn_back(*cloud, triangle, vec_scale(vec_unit(ways[i / 2]), i % 2 ? -1 : 1));
        if (has_normal(&drawn) &&
            (!has_normal(&best) || vec_dot(drawn.normal, travel) > vec_dot(best.normal, travel))) {
            best = drawn;
        }
    }
    return best;
}

/* Advances to the plane between the two, again and again. That can never pass the triangle. */
static TreadHit advance(const Cloud *start, const Triangle *triangle, Vec3 travel, double limit) {
    Separation gap = first_gap(start, triangle, travel);
    if (!has_normal(&gap) || gap.distance < -TOUCHING_DISTANCE) {
        return hit_at(0, gap.point,
                      has_normal(&gap) ? gap.normal : vec_scale(vec_unit(travel), -1));
    }
    Cloud cloud = *start;
    double fraction = 0;
    for (int i = 0; i < MAX_ADVANCES; i++) {
        const double closing = -vec_dot(travel, gap.normal);
        const bool only_grazes =
            closing * (1 - fraction) <= TOUCHING_DISTANCE && gap.distance <= TOUCHING_DISTANCE;
        if (closing <= 0 || only_grazes || gap.distance > closing * (limit - fraction)) {
            return no_hit();
        }
        if (gap.distance <= ARRIVED_GAP) {
            break;
        }
        fraction += (gap.distance - AIMED_GAP) / closing;
        cloud.position = vec_add_scaled(start->position, travel, fraction);
        const Separation next = tr_separation(&cloud, triangle);
        if (!has_normal(&next)) {
            break;
        }
        gap = next;
    }
    return hit_at(fraction, gap.point, gap.normal);
}

/* Seen along the ray, with the ray at the origin. Two triangles get exactly opposite answers for
 * the edge that they share, so no ray slips between them. */
typedef struct Sight {
    Vec3 start, travel, right, up;
} Sight;

static TreadHit pierce(const Sight *ray, const Triangle *triangle) {
    double x[3];
    double y[3];
    for (int i = 0; i < 3; i++) {
        x[i] = vec_dot(ray->right, vec_sub(triangle->corners[i], ray->start));
        y[i] = vec_dot(ray->up, vec_sub(triangle->corners[i], ray->start));
    }
    const double ab = x[0] * y[1] - y[0] * x[1];
    const double bc = x[1] * y[2] - y[1] * x[2];
    const double ca = x[2] * y[0] - y[2] * x[0];
    if (lesser(lesser(ab, bc), ca) < 0 && greater(greater(ab, bc), ca) > 0) {
        return no_hit();
    }
    const Vec3 a = triangle->corners[0];
    const Vec3 normal =
        vec_cross(vec_sub(triangle->corners[1], a), vec_sub(triangle->corners[2], a));
    const double closing = vec_dot(normal, ray->travel);
    if (closing == 0 || ab + bc + ca == 0) {
        return no_hit();
    }
    const double fraction = vec_dot(normal, vec_sub(a, ray->start)) / closing;
    if (!within(fraction, 0, 1)) {
        return no_hit();
    }
    return hit_at(fraction, vec_add_scaled(ray->start, ray->travel, fraction),
                  vec_unit(vec_scale(normal, closing < 0 ? 1 : -1)));
}

static uint32_t pick_along(TreadQuery *query, TreadBox start, Vec3 travel) {
    const FloatBox swept =
        float_box(box_grown(box_union(start, box_moved(start, travel)), TOUCHING_DISTANCE));
    return query->kernels->pick(&query->patch, &swept);
}

static void keep_earlier(TreadHit *first, TreadHit hit, const Patch *patch, uint32_t triangle) {
    if (hit.found && (!first->found || hit.fraction < first->fraction)) {
        *first = hit;
        first->body = patch_piece(patch, triangle)->body;
        first->surface = patch_piece(patch, triangle)->surface;
    }
}

TreadHit tr_sweep_ray(TreadQuery *query, Vec3 start, Vec3 travel) {
    static const float origin[3] = {0};
    const Cloud point = {origin, 1, axes_identity(), start, 0};
    const Sight ray = {start, travel, vec_across(travel), vec_cross(travel, vec_across(travel))};
    const Patch *patch = &query->patch;
    const uint32_t count = pick_along(query, box_between(start, start), travel);
    TreadHit first = no_hit();
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t index = patch->findings[i].triangle;
        const Triangle triangle = patch_triangle(patch, index);
        keep_earlier(&first,
                     triangle.radius > 0 ? advance(&point, &triangle, travel, first.fraction)
                                         : pierce(&ray, &triangle),
                     patch, index);
    }
    return first;
}

TreadHit tr_sweep_cloud(TreadQuery *query, const Cloud *cloud, Vec3 travel) {
    const Patch *patch = &query->patch;
    const uint32_t count = pick_along(query, tr_cloud_bounds(cloud), travel);
    TreadHit first = no_hit();
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t index = patch->findings[i].triangle;
        const Triangle triangle = patch_triangle(patch, index);
        keep_earlier(&first, advance(cloud, &triangle, travel, first.fraction), patch, index);
    }
    return first;
}
