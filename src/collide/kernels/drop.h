/* The drop kernel casts a sphere down along -Y, and finds the height at which it touches each
 * triangle. Corners are relative to the sphere's vertical axis, so the sphere is at x = z = 0. */
#ifndef TREAD_COLLIDE_KERNELS_DROP_H
#define TREAD_COLLIDE_KERNELS_DROP_H

#include "collide/kernels/rows.h"

/* A face whose normal has less Y than this (89.4 degrees) counts as vertical: only its edges can
 * support the sphere. */
#define VERTICAL_FACE_Y 0.01F

/* An edge is tested only if it may stop the sphere this much higher than a face does, in m. The
 * value exceeds the rounding between coplanar faces, which are the common case. */
#define MIN_EDGE_GAIN 2e-5F

/* In a shortlist longer than this, a walkable edge hides those that are lower by more than the
 * margin, in m. The margin keeps the edges that the mover may count as level with it. */
#define LONG_SHORTLIST 64U
#define HIDING_MARGIN 2e-4F

/* The sphere's contact with each of eight edges. */
typedef struct Contact8 {
    F8 height; /* The height of the sphere's centre. */
    V8 offset; /* The vector from the contact point to the centre. */
} Contact8;

/* The running totals of one drop. */
typedef struct DropProgress {
    uint32_t listed; /* The length of the shortlist. */
    uint32_t hit_count;
    float min_height; /* An edge must stop the sphere's centre higher than this. */
    unsigned skipped; /* Not 0 if a triangle that may be in the sphere's path has no hit. */
} DropProgress;

/* Shortlists the rows whose bounds the sphere passes through. Each gets an upper bound on the
 * height of the sphere's centre at a contact. */
LANE_FUNCTION void shortlist_in_path(const TriangleCache *cache, const SphereDrop *drop,
                                     DropProgress *progress) {
    const V8 axis = {f8(drop->x), f8(0), f8(drop->z)};
    const float padded_radius = drop->radius + SHORTLIST_MARGIN;
    for (uint32_t first = 0; first < cache->count; first += LANES) {
        const Box8 bounds = rows_bounds(rows_at(cache, first));
        const F8 rise2 =
            f8_sub(f8(padded_radius * padded_radius), distance2_from_axis(bounds, axis));
        const unsigned in_path =
            m8_bits(m8_and(f8_less(f8(0), rise2), f8_less_equal(f8(drop->lowest), bounds.max.y)));
        const F8 face_y = f8_abs(rows_floats(rows_at(cache, first), COLUMN_NORMAL + 1));
        const unsigned near =
            in_path & m8_bits(m8_and(f8_less_equal(bounds.min.y, f8(drop->highest)),
                                     f8_less_equal(f8(drop->min_face_y), face_y)));
        progress->skipped |= in_path ^ near;
        if (near != 0) {
            const Compaction compaction = compaction_of(near);
            const F8 rise = f8_min(f8_sqrt(f8_max(rise2, f8(0))), f8(drop->radius));
            compact_floats(rows_at(cache, progress->listed), SHORTLIST_MAX_HEIGHT,
                           f8_add(bounds.max.y, rise), compaction);
            progress->listed = add_to_shortlist(cache, first, compaction, axis, progress->listed);
        }
    }
}

LANE_FUNCTION M8 is_in_height_range(const SphereDrop *drop, F8 centre_height, F8 normal_y) {
    const F8 height = f8_sub(centre_height, f8_mul(normal_y, f8(drop->radius)));
    return m8_and(f8_less_equal(f8(drop->lowest), height),
                  f8_less_equal(height, f8(drop->highest)));
}

/* Is positive where x = z = 0 is inside a triangle seen from above, and zero on its edges. */
LANE_FUNCTION F8 axis_coverage(Corners8 t) {
    const F8 ab = v8_horizontal_cross(t.a, t.b);
    const F8 bc = v8_horizontal_cross(t.b, t.c);
    const F8 ca = v8_horizontal_cross(t.c, t.a);
    return f8_max(f8_min(f8_min(ab, bc), ca), f8_sub(f8(0), f8_max(f8_max(ab, bc), ca)));
}

/* Tests whether each triangle covers x = z = 0, seen from above. */
LANE_FUNCTION M8 covers_axis(Corners8 t) { return f8_less_equal(f8(0), axis_coverage(t)); }

/* Records the contacts inside faces, and tightens each row's upper bound for the test of its
 * edges. */
LANE_FUNCTION void drop_on_faces(TriangleCache *cache, const SphereDrop *drop, uint32_t first,
                                 DropProgress *progress) {
    const Rows8 rows = rows_at(cache, first);
    const Corners8 t = rows_corners(rows, SHORTLIST_A);
    const F8 radius = f8_add(f8(drop->radius), rows_floats(rows, SHORTLIST_RADIUS));
    const V8 face_normal = rows_vectors(rows, SHORTLIST_NORMAL);
    const V8 normal = v8_scale(face_normal, f8_sign(face_normal.y));
    const M8 supports = f8_less(f8(VERTICAL_FACE_Y), normal.y);
    const F8 above_corner = f8_div(f8_add(radius, v8_horizontal_dot(normal, t.a)),
                                   f8_max(normal.y, f8(VERTICAL_FACE_Y)));
    const F8 plane_height = f8_add(t.a.y, above_corner);
    const V8 contact = v8_scale(normal, f8_sub(f8(0), radius));
    const M8 on_face = m8_and(supports, covers_axis(corners_relative_to(t, contact)));

    const F8 top_height = rows_floats(rows, SHORTLIST_MAX_HEIGHT);
    const F8 bound = f8_select(supports, f8_min(plane_height, top_height), top_height);
    f8_store(rows_column(rows, SHORTLIST_MAX_HEIGHT), f8_select(on_face, f8(-NO_VALUE), bound));

    const unsigned used = first_lanes_mask(progress->listed - first);
    const unsigned touched = used & m8_bits(on_face);
    const unsigned chosen = touched & m8_bits(is_in_height_range(drop, plane_height, normal.y));
    progress->skipped |= (touched ^ chosen) | (used & ~m8_bits(supports));
    progress->hit_count = append_hits(cache, progress->hit_count, rows, chosen,
                                      (Hits8){plane_height, normal, chosen});
}

/* The vertical plane through the edge cuts the sphere in a circle, which touches the edge's line
 * uphill of the axis. Clamping that point to the edge handles the edge's ends too. */
LANE_FUNCTION Contact8 drop_on_edge(V8 from, V8 to, F8 radius2) {
    const V8 edge = v8_sub(to, from);
    const F8 horizontal_length2 = f8_max(v8_horizontal_dot(edge, edge), f8(TINY));
    const F8 length2 = f8_add(horizontal_length2, f8_mul(edge.y, edge.y));
    const F8 lateral = v8_horizontal_cross(from, edge);
    const F8 circle2 =
        f8_max(f8_sub(f8_mul(radius2, horizontal_length2), f8_mul(lateral, lateral)), f8(0));
    const F8 uphill = f8_mul(edge.y, f8_sqrt(f8_div(circle2, length2)));
    const F8 along = f8_div(f8_sub(uphill, v8_horizontal_dot(from, edge)), horizontal_length2);
    const V8 point = v8_add_scaled(from, edge, f8_clamp(along, f8(0), f8(1)));
    const F8 rise2 = f8_sub(radius2, v8_horizontal_dot(point, point));
    const F8 rise = f8_sqrt(f8_max(rise2, f8(0)));
    return (Contact8){f8_select(f8_less(f8(0), rise2), f8_add(point.y, rise), f8(-NO_VALUE)),
                      {f8_sub(f8(0), point.x), rise, f8_sub(f8(0), point.z)}};
}

LANE_FUNCTION Contact8 higher_contact(Contact8 a, Contact8 b) {
    return (Contact8){f8_max(a.height, b.height),
                      v8_select(f8_less(b.height, a.height), a.offset, b.offset)};
}

/* Returns a bit for each triangle that has a corner above the plane of the hit `face`. */
LANE_FUNCTION unsigned rising_above_face(const TriangleHit *face, Corners8 t, F8 radius) {
    const V8 normal = v8(face->normal);
    const F8 highest =
        f8_max(f8_max(v8_dot(normal, t.a), v8_dot(normal, t.b)), v8_dot(normal, t.c));
    const float centre = face->normal[1] * (face->value + MIN_EDGE_GAIN);
    return m8_bits(f8_less(f8(centre), f8_add(highest, radius)));
}

/* Records the contacts on edges that stop the sphere higher than `face` does. `face` is the highest
 * hit on a walkable face, or NULL. */
LANE_FUNCTION void drop_on_edges(TriangleCache *cache, const SphereDrop *drop, uint32_t first,
                                 const TriangleHit *face, DropProgress *progress) {
    const Rows8 rows = rows_at(cache, first);
    const F8 min_height = f8(progress->min_height);
    unsigned candidates = first_lanes_mask(progress->listed - first) &
                          m8_bits(f8_less(min_height, rows_floats(rows, SHORTLIST_MAX_HEIGHT)));
    const Corners8 t = rows_corners(rows, SHORTLIST_A);
    const F8 radius = f8_add(f8(drop->radius), rows_floats(rows, SHORTLIST_RADIUS));
    if (candidates != 0 && face != NULL) {
        candidates &= rising_above_face(face, t, radius);
    }
    if (candidates == 0) {
        return;
    }
    const F8 radius2 = f8_mul(radius, radius);
    const Contact8 contact = higher_contact(
        higher_contact(drop_on_edge(t.a, t.b, radius2), drop_on_edge(t.b, t.c, radius2)),
        drop_on_edge(t.c, t.a, radius2));
    const V8 normal = v8_scale(contact.offset, f8_div(f8(1), radius));
    const unsigned above = candidates & m8_bits(f8_less(min_height, contact.height));
    const unsigned chosen = above & m8_bits(is_in_height_range(drop, contact.height, normal.y));
    progress->skipped |= above ^ chosen;
    progress->hit_count =
        append_hits(cache, progress->hit_count, rows, chosen, (Hits8){contact.height, normal, 0});
}

/* On a fine mesh the sphere rests on an edge, so no face spares the test of the other edges. */
static inline void hide_lower_edges(const TriangleCache *cache, const SphereDrop *drop,
                                    uint32_t first_hit, DropProgress *progress) {
    for (const TriangleHit *hit = cache->hits + first_hit; hit < cache->hits + progress->hit_count;
         hit++) {
        const float face_y = fabsf(*cache_value(cache, COLUMN_NORMAL + 1, hit->triangle));
        if (hit->normal[1] > drop->walkable_y && face_y > drop->walkable_y &&
            hit->value - HIDING_MARGIN > progress->min_height) {
            progress->min_height = hit->value - HIDING_MARGIN;
        }
    }
}

static DropResult drop_sphere_kernel(TriangleCache *restrict cache,
                                     const SphereDrop *restrict drop) {
    DropProgress progress = {0};
    shortlist_in_path(cache, drop, &progress);
    for (uint32_t first = 0; first < progress.listed; first += LANES) {
        drop_on_faces(cache, drop, first, &progress);
    }
    const TriangleHit *highest_face = NULL;
    for (const TriangleHit *face = cache->hits; face < cache->hits + progress.hit_count; face++) {
        if (face->normal[1] >= drop->walkable_y &&
            (highest_face == NULL || face->value > highest_face->value)) {
            highest_face = face;
        }
    }
    progress.min_height =
        (highest_face != NULL ? highest_face->value : drop->lowest) + MIN_EDGE_GAIN;
    for (uint32_t first = 0; first < progress.listed; first += LANES) {
        const uint32_t known = progress.hit_count;
        drop_on_edges(cache, drop, first, highest_face, &progress);
        if (progress.listed > LONG_SHORTLIST) {
            hide_lower_edges(cache, drop, known, &progress);
        }
    }
    return (DropResult){progress.hit_count, progress.skipped == 0};
}

#endif
