/* The Gilbert-Johnson-Keerthi (GJK) algorithm. A simplex of up to four vertices closes in on the
 * point of the Minkowski difference (proxy - triangle) that is nearest the origin. */
#include "collide/distance.h"

/* GJK converges in a few iterations. This limit only ends a cycle that rounding causes. */
#define MAX_ITERATIONS 64

/* The iteration stops when a new vertex could shorten the distance by less than this, in m. */
#define CONVERGENCE_TOLERANCE 1e-9

/* A simplex is degenerate if its area or volume is below this fraction of the product of its
 * edges. */
#define DEGENERATE_RATIO 1e-12

typedef struct SimplexVertex {
    Vec3 difference;  /* A point of the proxy minus `on_triangle`. */
    Vec3 on_triangle; /* A corner of the triangle. */
} SimplexVertex;

typedef struct Simplex {
    SimplexVertex vertices[4];
    unsigned count;
    SimplexVertex nearest; /* The point of the simplex that is nearest the origin. */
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

/* Returns the vertex of the Minkowski difference that lies farthest against `direction`. */
static SimplexVertex support_vertex(const ConvexProxy *proxy, const Triangle *triangle,
                                    Vec3 direction) {
    const Vec3 local_direction = axes_to_local(&proxy->axes, direction);
    size_t lowest = 0;
    for (size_t i = 1; i < proxy->count; i++) {
        if (vec_dot(local_direction, vec_load(proxy->points + 3 * i)) <
            vec_dot(local_direction, vec_load(proxy->points + 3 * lowest))) {
            lowest = i;
        }
    }
    Vec3 highest = triangle->corners[0];
    for (int i = 1; i < 3; i++) {
        if (vec_dot(direction, triangle->corners[i]) > vec_dot(direction, highest)) {
            highest = triangle->corners[i];
        }
    }
    return (SimplexVertex){vec_sub(proxy_point(proxy, lowest), highest), highest};
}

/* Finds the unnormalised barycentric weights of the origin's projection onto the simplex's point,
 * line, plane or space. Returns false if the simplex is degenerate. */
static bool barycentric_weights(const Simplex *simplex, double *weights) {
    const Vec3 a = simplex->vertices[0].difference;
    const Vec3 b = simplex->vertices[1].difference;
    const Vec3 c = simplex->vertices[2].difference;
    const Vec3 d = simplex->vertices[3].difference;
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
        return vec_length2(normal) > DEGENERATE_RATIO * DEGENERATE_RATIO * edges2;
    }
    const double volume = vec_dot(normal, vec_sub(d, a));
    weights[0] = volume * vec_dot(b, vec_cross(c, d));
    weights[1] = -volume * vec_dot(a, vec_cross(c, d));
    weights[2] = volume * vec_dot(a, vec_cross(b, d));
    weights[3] = -volume * vec_dot(a, vec_cross(b, c));
    return volume * volume >
           DEGENERATE_RATIO * DEGENERATE_RATIO * edges2 * vec_length2(vec_sub(d, a));
}

/* Sets the simplex's `nearest`. Returns false if the origin's projection is not strictly inside the
 * simplex. */
static bool find_nearest(Simplex *simplex) {
    double weights[4] = {0};
    double total = 0;
    if (!barycentric_weights(simplex, weights)) {
        return false;
    }
    for (unsigned i = 0; i < simplex->count; i++) {
        if (weights[i] <= 0) {
            return false;
        }
        total += weights[i];
    }
    SimplexVertex weighted = {0};
    for (unsigned i = 0; i < simplex->count; i++) {
        weighted.difference = vec_add_scaled(weighted.difference, simplex->vertices[i].difference,
                                             weights[i] / total);
        weighted.on_triangle = vec_add_scaled(weighted.on_triangle,
                                              simplex->vertices[i].on_triangle, weights[i] / total);
    }
    simplex->nearest = weighted;
    return true;
}

/* Tries the new vertex with every subset of the old vertices. Returns false if no subset comes
 * nearer the origin. */
static bool improve(Simplex *simplex, SimplexVertex vertex) {
    const Simplex old = *simplex;
    bool improved = false;
    for (unsigned subset = 0; subset < 1U << old.count; subset++) {
        Simplex candidate = {.vertices = {vertex}, .count = 1};
        for (unsigned bits = subset; bits != 0;) {
            candidate.vertices[candidate.count++] = old.vertices[pop_lane(&bits)];
        }
        if (find_nearest(&candidate) &&
            vec_length2(candidate.nearest.difference) < vec_length2(simplex->nearest.difference)) {
            *simplex = candidate;
            improved = true;
        }
    }
    return improved;
}

/* Returns the direction of the simplex's nearest point. For a triangle, its normal is the more
 * accurate value. */
static Vec3 direction_of(const Simplex *simplex) {
    const Vec3 nearest = simplex->nearest.difference;
    if (simplex->count != 3) {
        return vec_normalize(nearest);
    }
    const Vec3 a = simplex->vertices[0].difference;
    const Vec3 normal = vec_normalize(vec_cross(vec_sub(simplex->vertices[1].difference, a),
                                                vec_sub(simplex->vertices[2].difference, a)));
    return vec_dot(normal, nearest) < 0 ? vec_scale(normal, -1) : normal;
}

static bool contains_origin(const Simplex *simplex) {
    return simplex->count == 4 || vec_length2(simplex->nearest.difference) <=
                                      CONVERGENCE_TOLERANCE * CONVERGENCE_TOLERANCE;
}

Separation tr_separation(const ConvexProxy *proxy, const Triangle *triangle) {
    const SimplexVertex first =
        support_vertex(proxy, triangle, vec_sub(proxy->position, triangle->corners[0]));
    Simplex simplex = {.vertices = {first}, .count = 1, .nearest = first};
    for (int i = 0; i < MAX_ITERATIONS && !contains_origin(&simplex); i++) {
        const Vec3 direction = direction_of(&simplex);
        const SimplexVertex vertex = support_vertex(proxy, triangle, direction);
        const double gain =
            vec_dot(direction, vec_sub(simplex.nearest.difference, vertex.difference));
        if (gain <= CONVERGENCE_TOLERANCE || !improve(&simplex, vertex)) {
            break;
        }
    }
    const bool apart = !contains_origin(&simplex);
    const Vec3 normal = apart ? direction_of(&simplex) : vec_all(0);
    const double core_distance = apart ? vec_length(simplex.nearest.difference) : 0;
    return (Separation){core_distance - proxy->radius - triangle->radius, normal,
                        vec_add_scaled(simplex.nearest.on_triangle, normal, triangle->radius)};
}

double tr_proxy_extent(const ConvexProxy *proxy, Vec3 direction) {
    const Vec3 local_direction = axes_to_local(&proxy->axes, direction);
    double farthest = -DBL_MAX;
    for (size_t i = 0; i < proxy->count; i++) {
        farthest = max_d(farthest, vec_dot(local_direction, vec_load(proxy->points + 3 * i)));
    }
    return farthest + vec_dot(proxy->position, direction) + proxy->radius;
}
