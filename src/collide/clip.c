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

void tr_clip_polygon(Polygon *polygon, TreadBox box) {
    static const Vec3 axes[3] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
    Polygon partly_clipped;
    for (int i = 0; i < 3; i++) {
        clip_to_plane(polygon, axes[i], vec_axis(box.max, i), &partly_clipped);
        clip_to_plane(&partly_clipped, vec_scale(axes[i], -1), -vec_axis(box.min, i), polygon);
    }
}
