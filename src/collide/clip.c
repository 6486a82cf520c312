#include "collide/clip.h"

static void add_corner(Polygon *polygon, Vec3 corner) {
    if (polygon->count < MAX_POLYGON_CORNERS) {
        polygon->corners[polygon->count++] = corner;
    }
}

/* Keeps the part of the polygon where dot(outward, point) <= limit. */
static void clip_to_plane(const Polygon *whole, Vec3 outward, double limit, Polygon *kept) {
    kept->count = 0;
    for (uint32_t i = 0; i < whole->count; i++) {
        const Vec3 from = whole->corners[i];
        const Vec3 to = whole->corners[i + 1 < whole->count ? i + 1 : 0];
        const double from_distance = vec_dot(outward, from) - limit;
        const double to_distance = vec_dot(outward, to) - limit;
        if (from_distance <= 0) {
            add_corner(kept, from);
        }
        /* Interpolate from the inner end, so that two triangles cut their shared edge at the same
         * point. */
        if (from_distance <= 0 && to_distance > 0) {
            add_corner(kept, vec_add_scaled(from, vec_sub(to, from),
                                            from_distance / (from_distance - to_distance)));
        } else if (from_distance > 0 && to_distance <= 0) {
            add_corner(kept, vec_add_scaled(to, vec_sub(from, to),
                                            to_distance / (to_distance - from_distance)));
        }
    }
}

/* This is the Sutherland-Hodgman method. */
static void clip_to_box(Polygon *polygon, TreadBox box) {
    static const Vec3 axes[3] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
    Polygon partly_clipped;
    for (int i = 0; i < 3; i++) {
        clip_to_plane(polygon, axes[i], vec_axis(box.max, i), &partly_clipped);
        clip_to_plane(&partly_clipped, vec_scale(axes[i], -1), -vec_axis(box.min, i), polygon);
    }
}
/* A box whose corners are farther than this from its centre, in m, is always clipped to. A triangle
 * round it would be too large for floats. */
#define MAX_SMALL_RADIUS 16.0

/* A small box is mostly well inside a large triangle or well outside it, as on a ground plane. Only
 * a box near an edge needs the clipping. */
void tr_shrink_triangle(Polygon *triangle, TreadBox box) {
    Vec3 *corners = triangle->corners;
    const Vec3 centre = box_centre(box);
    const double radius = vec_length(box_half(box));
    const Vec3 normal =
        vec_normalize(vec_cross(vec_sub(corners[1], corners[0]), vec_sub(corners[2], corners[0])));
    Vec3 inward = vec_all(0);
    double depth = DBL_MAX; /* How far the centre is inside the nearest edge. */
    for (int i = 0; i < 3; i++) {
        inward = vec_normalize(vec_cross(normal, vec_sub(corners[(i + 1) % 3], corners[i])));
        depth = min_d(depth, vec_dot(inward, vec_sub(centre, corners[i])));
    }
    if (depth < -radius) {
        triangle->count = 0;
    } else if (depth > radius && radius <= MAX_SMALL_RADIUS) {
        /* This is the equilateral triangle round the circle of that radius. */
        const Vec3 middle =
            vec_add_scaled(centre, normal, vec_dot(normal, vec_sub(corners[0], centre)));
        const Vec3 base = vec_add_scaled(middle, inward, -radius);
        const Vec3 half_side = vec_scale(vec_cross(inward, normal), sqrt(3) * radius);
        corners[0] = vec_sub(base, half_side);
        corners[1] = vec_add(base, half_side);
        corners[2] = vec_add_scaled(middle, inward, 2 * radius);
    } else {
        clip_to_box(triangle, box);
    }
}
