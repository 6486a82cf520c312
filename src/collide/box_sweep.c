/* Along any direction the gap changes evenly through the sweep. The two touch when the last of 13
 * such gaps closes, unless one has opened by then. The skin counts only at the sweep's end, and by
 * the true distance: a box that slides along a wall then passes every seam in it. */
#include "collide/box_sweep.h"

/* An edge within this sine of a box's axis gives no direction that the faces do not. */
#define PARALLEL_EDGE 1e-6

/* Rounds of homing in on a rounded shape. The plane that is left is safe, only less tight. */
#define MAX_ADVANCES 16

typedef struct Approach {
    const BoxSweep *sweep;
    const Triangle *triangle;
    BoxHit last_to_close;
    double first_to_open;
    double widest; /* gap, at the end */
} Approach;

static Approach approach_of(const BoxSweep *sweep, const Triangle *triangle) {
    return (Approach){sweep, triangle, {.time = -DBL_MAX}, 1, -DBL_MAX};
}

/* Returns whether this gap keeps the two well apart. */
static inline bool note_gap(Approach *approach, Vec3 normal, double first, double last) {
    if (first >= 0 && last >= approach->sweep->skin) {
        return true;
    }
    approach->widest = max_d(approach->widest, last);
    if (last >= 0) {
        approach->first_to_open =
            min_d(approach->first_to_open, first >= 0 ? -DBL_MAX : first / (first - last));
    }
    const double time = first >= 0 && last < 0 ? first / (first - last) : first;
    if (time > approach->last_to_close.time) {
        approach->last_to_close = (BoxHit){time, normal, first, last};
    }
    return false;
}

/* A box that starts in an overlap, and takes the shortest way out, does not collide. */
static bool collides(const Approach *approach) {
    return approach->last_to_close.time <= approach->first_to_open &&
           approach->last_to_close.last_gap < 0;
}

/* `axis` has length 1. */
static inline bool parts(Approach *approach, Vec3 axis) {
    const BoxSweep *sweep = approach->sweep;
    const Triangle *triangle = approach->triangle;
    const double a = vec_dot(axis, triangle->corners[0]);
    const double b = vec_dot(axis, triangle->corners[1]);
    const double c = vec_dot(axis, triangle->corners[2]);
    const double low = min_d(min_d(a, b), c) - triangle->radius;
    const double high = max_d(max_d(a, b), c) + triangle->radius;
    const double first = vec_dot(vec_abs(axis), sweep->first_half);
    const double last = vec_dot(vec_abs(axis), sweep->last_half);
    const double travel = vec_dot(axis, sweep->travel);
    return note_gap(approach, axis, -first - high, travel - last - high) ||
           note_gap(approach, vec_scale(axis, -1), low - first, low - travel - last);
}

static bool parts_across(Approach *approach, Vec3 a, Vec3 b) {
    const Vec3 axis = vec_cross(a, b);
    return vec_length2(axis) > PARALLEL_EDGE * PARALLEL_EDGE * vec_length2(a) * vec_length2(b) &&
           parts(approach, vec_normalize(axis));
}

static bool any_axis_parts(Approach *approach) {
    const Vec3 *corners = approach->triangle->corners;
    const Vec3 axes[3] = {{0, 1, 0}, {1, 0, 0}, {0, 0, 1}};
    const Vec3 edges[3] = {vec_sub(corners[1], corners[0]), vec_sub(corners[2], corners[1]),
                           vec_sub(corners[0], corners[2])};
    bool is_apart = parts(approach, axes[0]) || parts(approach, axes[1]) ||
                    parts(approach, axes[2]) || parts_across(approach, edges[0], edges[1]);
    for (int i = 0; i < 9 && !is_apart; i++) {
        is_apart = parts_across(approach, axes[i / 3], edges[i % 3]);
    }
    return is_apart;
}

static Separation separation_at(const BoxSweep *sweep, const Triangle *triangle, double time) {
    const Vec3 half =
        vec_add_scaled(sweep->first_half, vec_sub(sweep->last_half, sweep->first_half), time);
    const TreadConvex box = tread_box(vec_scale(half, 2));
    return tr_separation(&(ConvexProxy){box.points, box.point_count,
                                        axes_scaled(axes_identity(), box.scale),
                                        vec_scale(sweep->travel, time), 0},
                         triangle);
}

/* A rounded shape has endless directions, so the one between the nearest points is followed. */
static bool meets_rounded(const BoxSweep *sweep, const Triangle *triangle, BoxHit *hit) {
    double time = max_d(hit->time, 0);
    for (int i = 0; i < MAX_ADVANCES; i++) {
        const Separation gap = separation_at(sweep, triangle, time);
        Approach approach = approach_of(sweep, triangle);
        if (vec_length2(gap.normal) == 0) {
            break;
        }
        if (parts(&approach, gap.normal) || !collides(&approach)) {
            return false;
        }
        *hit = approach.last_to_close;
        if (gap.distance <= TOUCHING_DISTANCE || hit->time <= time) {
            break;
        }
        time = hit->time;
    }
    return true;
}

static bool ends_in_skin(const BoxSweep *sweep, const Triangle *triangle, BoxHit *hit) {
    const Separation gap = separation_at(sweep, triangle, 1);
    if (gap.distance >= sweep->skin || vec_length2(gap.normal) == 0) {
        return false;
    }
    const double closed =
        vec_dot(vec_abs(gap.normal), vec_sub(sweep->last_half, sweep->first_half)) -
        vec_dot(gap.normal, sweep->travel);
    *hit = (BoxHit){1 + max_d(gap.distance, 0), gap.normal, gap.distance + closed, gap.distance};
    return true;
}

bool tr_sweep_box(const BoxSweep *sweep, const Triangle *triangle, BoxHit *hit) {
    Approach approach = approach_of(sweep, triangle);
    if (any_axis_parts(&approach)) {
        return false;
    }
    *hit = approach.last_to_close;
    if (collides(&approach) && (triangle->radius == 0 || meets_rounded(sweep, triangle, hit))) {
        return true;
    }
    return approach.widest < sweep->skin && ends_in_skin(sweep, triangle, hit);
}
