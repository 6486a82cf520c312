/* The method of Gilbert, Johnson and Keerthi: close in on the point of (cloud - triangle) that is
 * nearest the origin, with a simplex of up to four of its corners. */
#include "collide/distance.h"

/* It converges in a handful; this only bounds a cycle caused by rounding. */
#define MAX_ITERATIONS 64

/* Stop when a new corner could shorten the distance by less than this, in metres. */
#define CONVERGED 1e-9

/* Corners whose volume is this small a share of their edges' product are flat, and span nothing. */
#define FLAT_RATIO 1e-12

typedef struct Corner {
    Vec3 difference;  /* a point of the cloud less... */
    Vec3 on_triangle; /* ...this one */
} Corner;

typedef struct Simplex {
    Corner corners[4];
    unsigned count;
    Corner nearest; /* the mix of the corners whose difference is shortest */
} Simplex;

static Vec3 proxy_point(const ConvexProxy *proxy, size_t i) {
    return vec_add(proxy->position, axes_to_parent(&proxy->axes, vec_load(proxy->points + 3 * i)));
}

TreadBox tr_proxy_bounds(const ConvexProxy *proxy) {
    TreadBox box = box_empty();
    for (size_t i = 0; i < proxy->count; i++) {
        box = box_with(box, proxy_point(proxy, i));
    }
    return box_expanded(box, proxy->radius);
}

/* The corner of (cloud - triangle) that lies farthest against `direction`. */
static Corner corner_against(const ConvexProxy *proxy, const Triangle *triangle, Vec3 direction) {
    const Vec3 own = axes_to_local(&proxy->axes, direction);
    size_t lowest = 0;
    for (size_t i = 1; i < proxy->count; i++) {
        if (vec_dot(own, vec_load(proxy->points + 3 * i)) <
            vec_dot(own, vec_load(proxy->points + 3 * lowest))) {
            lowest = i;
        }
    }
    Vec3 highest = triangle->corners[0];
    for (int i = 1; i < 3; i++) {
        if (vec_dot(direction, triangle->corners[i]) > vec_dot(direction, highest)) {
            highest = triangle->corners[i];
        }
    }
    return (Corner){vec_sub(proxy_point(proxy, lowest), highest), highest};
}

/* The weights, not yet summing to 1, of the point in the corners' span that is nearest the origin.
 * False if they are flat. */
static bool span_weights(const Simplex *simplex, double *weights) {
    const Vec3 a = simplex->corners[0].difference;
    const Vec3 b = simplex->corners[1].difference;
    const Vec3 c = simplex->corners[2].difference;
    const Vec3 d = simplex->corners[3].difference;
    const Vec3 ab = vec_sub(b, a);
    if (simplex->count <= 2) {
        weights[0] = simplex->count == 1 ? 1 : vec_dot(b, ab);
        weights[1] = -vec_dot(a, ab);
        return true;
    }
    const Vec3 normal = vec_cross(ab, vec_sub(c, a));
    const double edges2 = vec_length2(ab) * vec_length2(vec_sub(c, a));
    if (simplex->count == 3) {
        weights[0] = vec_dot(normal, vec_cross(b, c));
        weights[1] = vec_dot(normal, vec_cross(c, a));
        weights[2] = vec_dot(normal, vec_cross(a, b));
        return vec_length2(normal) > FLAT_RATIO * FLAT_RATIO * edges2;
    }
    const double volume = vec_dot(normal, vec_sub(d, a));
    weights[0] = volume * vec_dot(b, vec_cross(c, d));
    weights[1] = -volume * vec_dot(a, vec_cross(c, d));
    weights[2] = volume * vec_dot(a, vec_cross(b, d));
    weights[3] = -volume * vec_dot(a, vec_cross(b, c));
    return volume * volume > FLAT_RATIO * FLAT_RATIO * edges2 * vec_length2(vec_sub(d, a));
}

/* Sets `nearest`. False if that point is not strictly among the corners. */
static bool find_nearest(Simplex *simplex) {
    double weights[4] = {0};
    double total = 0;
    if (!span_weights(simplex, weights)) {
        return false;
    }
    for (unsigned i = 0; i < simplex->count; i++) {
        if (weights[i] <= 0) {
            return false;
        }
        total += weights[i];
    }
    Corner mix = {0};
    for (unsigned i = 0; i < simplex->count; i++) {
        mix.difference =
            vec_add_scaled(mix.difference, simplex->corners[i].difference, weights[i] / total);
        mix.on_triangle =
            vec_add_scaled(mix.on_triangle, simplex->corners[i].on_triangle, weights[i] / total);
    }
    simplex->nearest = mix;
    return true;
}

/* Tries the new corner with every subset of the old ones. False if none comes nearer. */
static bool improve(Simplex *simplex, Corner corner) {
    const Simplex old = *simplex;
    bool improved = false;
    for (unsigned subset = 0; subset < 1U << old.count; subset++) {
        Simplex trial = {.corners = {corner}, .count = 1};
        for (unsigned rest = subset; rest != 0;) {
            trial.corners[trial.count++] = old.corners[take_lane(&rest)];
        }
        if (find_nearest(&trial) &&
            vec_length2(trial.nearest.difference) < vec_length2(simplex->nearest.difference)) {
            *simplex = trial;
            improved = true;
        }
    }
    return improved;
}

/* The direction of `nearest`. Near a face, its own normal is the more exact. */
static Vec3 direction_of(const Simplex *simplex) {
    const Vec3 nearest = simplex->nearest.difference;
    if (simplex->count != 3) {
        return vec_normalize(nearest);
    }
    const Vec3 a = simplex->corners[0].difference;
    const Vec3 normal = vec_normalize(vec_cross(vec_sub(simplex->corners[1].difference, a),
                                                vec_sub(simplex->corners[2].difference, a)));
    return vec_dot(normal, nearest) < 0 ? vec_scale(normal, -1) : normal;
}

static bool holds_origin(const Simplex *simplex) {
    return simplex->count == 4 || vec_length2(simplex->nearest.difference) <= CONVERGED * CONVERGED;
}

Separation tr_separation(const ConvexProxy *proxy, const Triangle *triangle) {
    const Corner first =
        corner_against(proxy, triangle, vec_sub(proxy->position, triangle->corners[0]));
    Simplex simplex = {.corners = {first}, .count = 1, .nearest = first};
    for (int i = 0; i < MAX_ITERATIONS && !holds_origin(&simplex); i++) {
        const Vec3 direction = direction_of(&simplex);
        const Corner corner = corner_against(proxy, triangle, direction);
        const double gain =
            vec_dot(direction, vec_sub(simplex.nearest.difference, corner.difference));
        if (gain <= CONVERGED || !improve(&simplex, corner)) {
            break;
        }
    }
    const bool apart = !holds_origin(&simplex);
    const Vec3 normal = apart ? direction_of(&simplex) : vec_all(0);
    const double between = apart ? vec_length(simplex.nearest.difference) : 0;
    return (Separation){between - proxy->radius - triangle->radius, normal,
                        vec_add_scaled(simplex.nearest.on_triangle, normal, triangle->radius)};
}

double tr_proxy_extent(const ConvexProxy *proxy, Vec3 direction) {
    const Vec3 own = axes_to_local(&proxy->axes, direction);
    double farthest = -DBL_MAX;
    for (size_t i = 0; i < proxy->count; i++) {
        farthest = max_d(farthest, vec_dot(own, vec_load(proxy->points + 3 * i)));
    }
    return farthest + vec_dot(proxy->position, direction) + proxy->radius;
}
