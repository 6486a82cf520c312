/* The drop kernel: the height at which a sphere, lowered along -Y, rests on each triangle.
 * Corners are taken relative to the sphere's axis, so the sphere is at x = z = 0. */
#ifndef TREAD_COLLIDE_KERNEL_DROP_H
#define TREAD_COLLIDE_KERNEL_DROP_H

#include "collide/kernel_batch.h"

/* A face whose normal has less Y than this (89.4 degrees) is upright: only its edges bear. */
#define UPRIGHT_FACE_Y 0.01F

/* An edge must promise this much more height than a face to be worth testing, in metres. It is
 * above the rounding between faces in one plane, which is the common case. */
#define EDGE_ADVANTAGE 2e-5F

/* Where a sphere rests: its centre's height, and the centre less the point that it rests on. */
typedef struct Rest8 {
    F8 height;
    V8 offset;
} Rest8;

/* A drop under way. */
typedef struct Fall {
    uint32_t listed, found;
    unsigned left_out; /* not 0 if something may lie in the sphere's way, and gives no finding */
} Fall;

/* Shortlists the rows whose bounds the sphere passes through, each with a height that no rest on it
 * can pass. */
LANE_FUNCTION void shortlist_beneath(const TriangleCache *cache, const Drop *drop, Fall *fall) {
    const V8 axis = {f8(drop->x), f8(0), f8(drop->z)};
    const float far = drop->radius + SHORTLIST_MARGIN;
    for (uint32_t first = 0; first < cache->count; first += LANES) {
        const Box8 bounds = batch_bounds(batch_at(cache, first));
        const F8 rise2 = f8_sub(f8(far * far), gap2_from_axis(bounds, axis));
        const unsigned in_the_way =
            m8_bits(m8_and(f8_less(f8(0), rise2), f8_at_most(f8(drop->lowest), bounds.max.y)));
        const unsigned near = in_the_way & m8_bits(f8_at_most(bounds.min.y, f8(drop->highest)));
        fall->left_out |= in_the_way ^ near;
        if (near != 0) {
            const Packing packing = packing_of(near);
            const F8 rise = f8_min(f8_sqrt(f8_max(rise2, f8(0))), f8(drop->radius));
            pack_numbers(batch_at(cache, fall->listed), SHORT_BOUND, f8_add(bounds.max.y, rise),
                         packing);
            fall->listed = shortlist(cache, first, packing, axis, fall->listed);
        }
    }
}

LANE_FUNCTION M8 contact_counts(const Drop *drop, F8 centre_height, F8 normal_y) {
    const F8 height = f8_sub(centre_height, f8_mul(normal_y, f8(drop->radius)));
    return m8_and(f8_at_most(f8(drop->lowest), height), f8_at_most(height, f8(drop->highest)));
}

/* Whether the triangle covers x = z = 0, seen from above. */
LANE_FUNCTION M8 covers_axis(Corners8 t) {
    const F8 ab = v8_cross_flat(t.a, t.b);
    const F8 bc = v8_cross_flat(t.b, t.c);
    const F8 ca = v8_cross_flat(t.c, t.a);
    return m8_or(f8_at_most(f8(0), f8_min(f8_min(ab, bc), ca)),
                 f8_at_most(f8_max(f8_max(ab, bc), ca), f8(0)));
}

/* Reports the rests on faces, and lowers each bound to what a rest on the edges cannot pass. */
LANE_FUNCTION void drop_on_faces(TriangleCache *cache, const Drop *drop, uint32_t first,
                                 Fall *fall) {
    const Batch batch = batch_at(cache, first);
    const Corners8 t = batch_corners(batch, SHORT_A);
    const F8 radius = f8_add(f8(drop->radius), batch_numbers(batch, SHORT_RADIUS));
    const V8 wound = batch_vectors(batch, SHORT_NORMAL);
    const V8 normal = v8_scale(wound, f8_sign(wound.y));
    const M8 bears = f8_less(f8(UPRIGHT_FACE_Y), normal.y);
    const F8 lift =
        f8_div(f8_add(radius, v8_dot_flat(normal, t.a)), f8_max(normal.y, f8(UPRIGHT_FACE_Y)));
    const F8 on_plane = f8_add(t.a.y, lift);
    const V8 contact = v8_scale(normal, f8_sub(f8(0), radius));
    const M8 on_face = m8_and(bears, covers_axis(corners_from(t, contact)));

    const F8 on_top = batch_numbers(batch, SHORT_BOUND);
    const F8 bound = f8_select(bears, f8_min(on_plane, on_top), on_top);
    f8_store(batch_cells(batch, SHORT_BOUND), f8_select(on_face, f8(-FAR), bound));

    const unsigned used = first_lanes(fall->listed - first);
    const unsigned met = used & m8_bits(on_face);
    const unsigned chosen = met & m8_bits(contact_counts(drop, on_plane, normal.y));
    fall->left_out |= (met ^ chosen) | (used & ~m8_bits(bears));
    fall->found = report(cache, fall->found, batch, chosen, (Hits8){on_plane, normal, chosen});
}

/* The upright plane through the edge cuts the sphere in a circle, which rests on the edge's line
 * uphill of the axis. Keeping that point within the edge covers its ends too. */
LANE_FUNCTION Rest8 rest_on_edge(V8 from, V8 to, F8 radius2) {
    const V8 edge = v8_sub(to, from);
    const F8 run2 = f8_max(v8_dot_flat(edge, edge), f8(TINY));
    const F8 length2 = f8_add(run2, f8_mul(edge.y, edge.y));
    const F8 aside = v8_cross_flat(from, edge);
    const F8 circle2 = f8_max(f8_sub(f8_mul(radius2, run2), f8_mul(aside, aside)), f8(0));
    const F8 uphill = f8_mul(edge.y, f8_sqrt(f8_div(circle2, length2)));
    const F8 along = f8_div(f8_sub(uphill, v8_dot_flat(from, edge)), run2);
    const V8 point = v8_add_scaled(from, edge, f8_clamp(along, f8(0), f8(1)));
    const F8 rise2 = f8_sub(radius2, v8_dot_flat(point, point));
    const F8 rise = f8_sqrt(f8_max(rise2, f8(0)));
    return (Rest8){f8_select(f8_less(f8(0), rise2), f8_add(point.y, rise), f8(-FAR)),
                   {f8_sub(f8(0), point.x), rise, f8_sub(f8(0), point.z)}};
}

LANE_FUNCTION Rest8 higher_rest(Rest8 a, Rest8 b) {
    return (Rest8){f8_max(a.height, b.height),
                   v8_select(f8_less(b.height, a.height), a.offset, b.offset)};
}

/* The triangles that have a corner above the plane on which the sphere rests. */
LANE_FUNCTION unsigned rising_from(const TriangleHit *face, Corners8 t, F8 radius) {
    const V8 normal = v8(face->normal);
    const F8 highest =
        f8_max(f8_max(v8_dot(normal, t.a), v8_dot(normal, t.b)), v8_dot(normal, t.c));
    const float centre = face->normal[1] * (face->value + EDGE_ADVANTAGE);
    return m8_bits(f8_less(f8(centre), f8_add(highest, radius)));
}

/* Reports the rests on edges that are above the highest walkable `face`, if there is one. */
LANE_FUNCTION void drop_on_edges(TriangleCache *cache, const Drop *drop, uint32_t first,
                                 const TriangleHit *face, Fall *fall) {
    const Batch batch = batch_at(cache, first);
    const F8 floor = f8((face != NULL ? face->value : drop->lowest) + EDGE_ADVANTAGE);
    unsigned promising = first_lanes(fall->listed - first) &
                         m8_bits(f8_less(floor, batch_numbers(batch, SHORT_BOUND)));
    const Corners8 t = batch_corners(batch, SHORT_A);
    const F8 radius = f8_add(f8(drop->radius), batch_numbers(batch, SHORT_RADIUS));
    if (promising != 0 && face != NULL && fall->left_out == 0) {
        promising &= rising_from(face, t, radius);
    }
    if (promising == 0) {
        return;
    }
    const F8 radius2 = f8_mul(radius, radius);
    const Rest8 rest =
        higher_rest(higher_rest(rest_on_edge(t.a, t.b, radius2), rest_on_edge(t.b, t.c, radius2)),
                    rest_on_edge(t.c, t.a, radius2));
    const V8 normal = v8_scale(rest.offset, f8_div(f8(1), radius));
    const unsigned above = promising & m8_bits(f8_less(floor, rest.height));
    const unsigned chosen = above & m8_bits(contact_counts(drop, rest.height, normal.y));
    fall->left_out |= above ^ chosen;
    fall->found = report(cache, fall->found, batch, chosen, (Hits8){rest.height, normal, 0});
}

static Dropped drop_kernel(TriangleCache *restrict cache, const Drop *restrict drop) {
    Fall fall = {0, 0, 0};
    shortlist_beneath(cache, drop, &fall);
    for (uint32_t first = 0; first < fall.listed; first += LANES) {
        drop_on_faces(cache, drop, first, &fall);
    }
    const TriangleHit *floor = NULL;
    for (const TriangleHit *face = cache->hits; face < cache->hits + fall.found; face++) {
        if (face->normal[1] >= drop->walkable_y && (floor == NULL || face->value > floor->value)) {
            floor = face;
        }
    }
    for (uint32_t first = 0; first < fall.listed; first += LANES) {
        drop_on_edges(cache, drop, first, floor, &fall);
    }
    return (Dropped){fall.found, fall.left_out == 0};
}

#endif
