/* A swept separating-axis test. Along each of 13 axes the gap changes linearly through the sweep.
 * The shapes touch when the last gap closes, unless another has opened by then. The skin counts
 * only at the sweep's end, and by the true distance, so a box that slides along a wall passes every
 * seam in the wall. */
#include "collide/box_sweep.h"

/* Two edges count as parallel below this sine. Their cross product then adds no axis to those of
 * the faces. */
#define PARALLEL_SINE 1e-6

/* The limit on iterations of conservative advancement toward a rounded shape. Stopping early leaves
 * a plane that is safe, only less tight. */
#define MAX_ADVANCES 16

/* The combined result of the axes that have been tested so far. */
typedef struct AxisTests {
    const BoxSweep *sweep;
    const Triangle *triangle;
    BoxHit last_entry;  /* The gap that closes last. */
    double first_exit;  /* The earliest time at which a gap opens. */
    double max_end_gap; /* The widest gap at the end of the sweep, in m. */
} AxisTests;

static AxisTests begin_axis_tests(const BoxSweep *sweep, const Triangle *triangle) {
    return (AxisTests){sweep, triangle, {.time = -DBL_MAX}, 1, -DBL_MAX};
}

/* Returns true if the gap is open at the start and at least as wide as the skin at the end. */
static inline bool record_gap(AxisTests *tests, Vec3 normal, double start_gap, double end_gap) {
    if (start_gap >= 0 && end_gap >= tests->sweep->skin) {
        return true;
    }
    tests->max_end_gap = max_d(tests->max_end_gap, end_gap);
    if (end_gap >= 0) {
        tests->first_exit =
            min_d(tests->first_exit, start_gap >= 0 ? -DBL_MAX : start_gap / (start_gap - end_gap));
    }
    const double time =
        start_gap >= 0 && end_gap < 0 ? start_gap / (start_gap - end_gap) : start_gap;
    if (time > tests->last_entry.time) {
        tests->last_entry = (BoxHit){time, normal, start_gap, end_gap};
    }
    return false;
}

/* A box that starts in an overlap and leaves it by the shortest path does not collide. */
static bool collides(const AxisTests *tests) {
    return tests->last_entry.time <= tests->first_exit && tests->last_entry.end_gap < 0;
}

/* Tests both directions of `axis`, which has length 1. */
static inline bool axis_separates(AxisTests *tests, Vec3 axis) {
    const BoxSweep *sweep = tests->sweep;
    const Triangle *triangle = tests->triangle;
    const double a = vec_dot(axis, triangle->corners[0]);
    const double b = vec_dot(axis, triangle->corners[1]);
    const double c = vec_dot(axis, triangle->corners[2]);
    const double low = min_d(min_d(a, b), c) - triangle->radius;
    const double high = max_d(max_d(a, b), c) + triangle->radius;
    const double start_extent = vec_dot(vec_abs(axis), sweep->start_half_extents);
    const double end_extent = vec_dot(vec_abs(axis), sweep->end_half_extents);
    const double moved = vec_dot(axis, sweep->displacement);
    return record_gap(tests, axis, -start_extent - high, moved - end_extent - high) ||
           record_gap(tests, vec_scale(axis, -1), low - start_extent, low - moved - end_extent);
}

static bool cross_axis_separates(AxisTests *tests, Vec3 a, Vec3 b) {
    const Vec3 axis = vec_cross(a, b);
    return vec_length2(axis) > PARALLEL_SINE * PARALLEL_SINE * vec_length2(a) * vec_length2(b) &&
           axis_separates(tests, vec_normalize(axis));
}

static bool any_axis_separates(AxisTests *tests) {
    const Vec3 *corners = tests->triangle->corners;
    const Vec3 axes[3] = {{0, 1, 0}, {1, 0, 0}, {0, 0, 1}};
    const Vec3 edges[3] = {vec_sub(corners[1], corners[0]), vec_sub(corners[2], corners[1]),
                           vec_sub(corners[0], corners[2])};
    bool is_apart = axis_separates(tests, axes[0]) || axis_separates(tests, axes[1]) ||
                    axis_separates(tests, axes[2]) ||
                    cross_axis_separates(tests, edges[0], edges[1]);
    for (int i = 0; i < 9 && !is_apart; i++) {
        is_apart = cross_axis_separates(tests, axes[i / 3], edges[i % 3]);
    }
    return is_apart;
}

static Separation separation_at(const BoxSweep *sweep, const Triangle *triangle, double time) {
    const Vec3 half =
        vec_add_scaled(sweep->start_half_extents,
                       vec_sub(sweep->end_half_extents, sweep->start_half_extents), time);
    const TreadConvex box = tread_box(vec_scale(half, 2));
    return tr_separation(&(ConvexProxy){box.points, box.point_count,
                                        axes_scaled(axes_identity(), box.scale),
                                        vec_scale(sweep->displacement, time), 0},
                         triangle);
}

/* A rounded shape has no finite set of axes, so the axis between the closest points is tested,
 * again and again as the box advances. */
static bool hits_rounded(const BoxSweep *sweep, const Triangle *triangle, BoxHit *hit) {
    double time = max_d(hit->time, 0);
    for (int i = 0; i < MAX_ADVANCES; i++) {
        const Separation gap = separation_at(sweep, triangle, time);
        AxisTests tests = begin_axis_tests(sweep, triangle);
        if (vec_length2(gap.normal) == 0) {
            break;
        }
        if (axis_separates(&tests, gap.normal) || !collides(&tests)) {
            return false;
        }
        *hit = tests.last_entry;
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
        vec_dot(vec_abs(gap.normal), vec_sub(sweep->end_half_extents, sweep->start_half_extents)) -
        vec_dot(gap.normal, sweep->displacement);
    *hit = (BoxHit){1 + max_d(gap.distance, 0), gap.normal, gap.distance + closed, gap.distance};
    return true;
}

bool tr_sweep_box(const BoxSweep *sweep, const Triangle *triangle, BoxHit *hit) {
    AxisTests tests = begin_axis_tests(sweep, triangle);
    if (any_axis_separates(&tests)) {
        return false;
    }
    *hit = tests.last_entry;
    if (collides(&tests) && (triangle->radius == 0 || hits_rounded(sweep, triangle, hit))) {
        return true;
    }
    return tests.max_end_gap < sweep->skin && ends_in_skin(sweep, triangle, hit);
}
