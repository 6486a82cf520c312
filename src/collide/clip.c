#include "collide/clip.h"

static void keep(Polygon *polygon, Vec3 corner) {
    if (polygon->count < MAX_POLYGON_CORNERS) {
        polygon->corners[polygon->count++] = corner;
    }
}

/* Keeps the part where dot(outward, point) <= limit. */
static void cut(const Polygon *whole, Vec3 outward, double limit, Polygon *kept) {
    kept->count = 0;
    for (uint32_t i = 0; i < whole->count; i++) {
        const Vec3 from = whole->corners[i];
        const Vec3 to = whole->corners[i + 1 < whole->count ? i + 1 : 0];
        const double from_out = vec_dot(outward, from) - limit;
        const double to_out = vec_dot(outward, to) - limit;
        if (from_out <= 0) {
            keep(kept, from);
        }
        /* Always from the inner end, so that two triangles cut their shared edge alike. */
        if (from_out <= 0 && to_out > 0) {
            keep(kept, vec_add_scaled(from, vec_sub(to, from), from_out / (from_out - to_out)));
        } else if (from_out > 0 && to_out <= 0) {
            keep(kept, vec_add_scaled(to, vec_sub(from, to), to_out / (to_out - from_out)));
        }
    }
}

void tr_clip_polygon(Polygon *polygon, TreadBox box) {
    static const Vec3 axes[3] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
    Polygon half;
    for (int i = 0; i < 3; i++) {
        cut(polygon, axes[i], vec_axis(box.max, i), &half);
        cut(&half, vec_scale(axes[i], -1), -vec_axis(box.min, i), polygon);
    }
}
