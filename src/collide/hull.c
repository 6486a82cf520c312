/* A convex hull, by Quickhull. The points are first snapped to a grid on which every test is exact
 * in integers, so that no rounding can tear the surface, and every platform finds the same faces.
 */
#include "collide/hull.h"
#include "base/vec.h"

/* The number of grid cells along each side of the bounds. The results of signed_volume then fit in
 * 63 bits. */
#define GRID_CELLS 1048575.0

typedef struct IntVec3 {
    int64_t x, y, z;
} IntVec3;

typedef struct Face {
    uint32_t corners[3];
} Face;

/* Ends a list of points or of facets. */
#define NO_INDEX UINT32_MAX

/* A face of the hull so far. */
typedef struct Facet {
    Face face;
    uint32_t neighbours[3]; /* The facet across the edge that starts at each corner. */
    uint32_t outside;       /* The first of a list of points that are outside this facet. */
    uint32_t next_removed;  /* The next in the list of removed facets, whose slots are free. */
    bool is_removed;
} Facet;

typedef struct PointLinks {
    uint32_t next_outside; /* The next point in the same facet's list. */
    /* While the point is on the horizon, these are the end of the horizon's edge that starts at the
     * point, and the facet that remains across that edge. */
    uint32_t horizon_end, horizon_facet;
} PointLinks;

typedef struct Hull {
    IntVec3 *points;
    PointLinks *links;
    uint32_t point_count;
    Facet *facets;
    uint32_t facet_count; /* The number of slots that have been used, with the removed ones. */
    uint32_t removed;     /* The first removed facet. */
    uint32_t unassigned;  /* The first of a list of points that are in no facet's list yet. */
} Hull;

static IntVec3 int_sub(IntVec3 a, IntVec3 b) { return (IntVec3){a.x - b.x, a.y - b.y, a.z - b.z}; }
static int64_t abs_i64(int64_t x) { return x < 0 ? -x : x; }
static int64_t manhattan_length(IntVec3 a) { return abs_i64(a.x) + abs_i64(a.y) + abs_i64(a.z); }

static IntVec3 face_normal(const Hull *hull, Face face) {
    const IntVec3 u = int_sub(hull->points[face.corners[1]], hull->points[face.corners[0]]);
    const IntVec3 v = int_sub(hull->points[face.corners[2]], hull->points[face.corners[0]]);
    return (IntVec3){u.y * v.z - u.z * v.y, u.z * v.x - u.x * v.z, u.x * v.y - u.y * v.x};
}

static int64_t int_dot(IntVec3 a, IntVec3 b) { return a.x * b.x + a.y * b.y + a.z * b.z; }

/* The result is positive if the point is outside the face, and zero if it is in the face's
 * plane. */
static int64_t signed_volume(const Hull *hull, Face face, uint32_t point) {
    return int_dot(face_normal(hull, face),
                   int_sub(hull->points[point], hull->points[face.corners[0]]));
}

static int64_t snap(double x, double low, double high) {
    return high > low ? (int64_t)((x - low) / (high - low) * GRID_CELLS + 0.5) : 0;
}

static void snap_points(Hull *hull, const float *source) {
    TreadBox box = box_empty();
    for (size_t i = 0; i < hull->point_count; i++) {
        box = box_with(box, vec_load(source + 3 * i));
    }
    for (size_t i = 0; i < hull->point_count; i++) {
        const Vec3 p = vec_load(source + 3 * i);
        hull->points[i] =
            (IntVec3){snap(p.x, box.min.x, box.max.x), snap(p.y, box.min.y, box.max.y),
                      snap(p.z, box.min.z, box.max.z)};
    }
}

/* What a distance is measured from: a face's first corner, its first edge, or its plane. */
typedef enum Measure { FROM_CORNER, FROM_EDGE, FROM_PLANE } Measure;

static int64_t distance_from(const Hull *hull, Face face, Measure measure, uint32_t point) {
    if (measure == FROM_CORNER) {
        return manhattan_length(int_sub(hull->points[point], hull->points[face.corners[0]]));
    }
    if (measure == FROM_EDGE) {
        return manhattan_length(
            face_normal(hull, (Face){{face.corners[0], face.corners[1], point}}));
    }
    return abs_i64(signed_volume(hull, face, point));
}

static uint32_t farthest(const Hull *hull, Face face, Measure measure) {
    uint32_t best = face.corners[0];
    int64_t max_distance = 0;
    for (uint32_t i = 0; i < hull->point_count; i++) {
        const int64_t distance = distance_from(hull, face, measure, i);
        if (distance > max_distance) {
            max_distance = distance;
            best = i;
        }
    }
    return best;
}

/* Returns a large triangle of the points, or a degenerate triangle that spans them if they are
 * collinear. */
static Face first_face(const Hull *hull) {
    Face face = {{0, 0, 0}};
    face.corners[0] = farthest(hull, face, FROM_CORNER);
    face.corners[1] = farthest(hull, face, FROM_CORNER);
    face.corners[2] = farthest(hull, face, FROM_EDGE);
    return face;
}

static void push_point(Hull *hull, uint32_t *list, uint32_t point) {
    hull->links[point].next_outside = *list;
    *list = point;
}

/* Returns the new facet's slot. The facet takes each unassigned point that is outside it. */
static uint32_t add_facet(Hull *hull, Face face) {
    const uint32_t slot = hull->removed != NO_INDEX ? hull->removed : hull->facet_count++;
    Facet *facet = &hull->facets[slot];
    hull->removed = hull->removed != NO_INDEX ? facet->next_removed : NO_INDEX;
    *facet = (Facet){.face = face, .outside = NO_INDEX};
    const IntVec3 normal = face_normal(hull, face);
    for (uint32_t *link = &hull->unassigned; *link != NO_INDEX;) {
        const uint32_t point = *link;
        if (int_dot(normal, int_sub(hull->points[point], hull->points[face.corners[0]])) > 0) {
            *link = hull->links[point].next_outside;
            push_point(hull, &facet->outside, point);
        } else {
            link = &hull->links[point].next_outside;
        }
    }
    return slot;
}

/* Removes a facet, leaves its points unassigned, and appends it to a list that ends at `last`. */
static void remove_facet(Hull *hull, uint32_t slot, uint32_t **last) {
    Facet *facet = &hull->facets[slot];
    while (facet->outside != NO_INDEX) {
        const uint32_t point = facet->outside;
        facet->outside = hull->links[point].next_outside;
        push_point(hull, &hull->unassigned, point);
    }
    facet->is_removed = true;
    facet->next_removed = NO_INDEX;
    **last = slot;
    *last = &facet->next_removed;
}

/* Removes the facets that are visible from the point, by spreading out from one of them. They leave
 * one hole, whose rim is the horizon. Returns a point of the horizon. */
static uint32_t remove_visible(Hull *hull, uint32_t visible, uint32_t point) {
    const uint32_t removed_before = hull->removed;
    uint32_t *last = &hull->removed;
    uint32_t on_horizon = NO_INDEX;
    remove_facet(hull, visible, &last);
    for (uint32_t slot = visible; slot != NO_INDEX; slot = hull->facets[slot].next_removed) {
        const Facet *facet = &hull->facets[slot];
        for (int k = 0; k < 3; k++) {
            const Facet *across = &hull->facets[facet->neighbours[k]];
            if (across->is_removed) {
                continue;
            }
            if (signed_volume(hull, across->face, point) > 0) {
                remove_facet(hull, facet->neighbours[k], &last);
            } else {
                on_horizon = facet->face.corners[k];
                hull->links[on_horizon].horizon_end = facet->face.corners[(k + 1) % 3];
                hull->links[on_horizon].horizon_facet = facet->neighbours[k];
            }
        }
    }
    *last = removed_before;
    return on_horizon;
}

/* Makes two facets neighbours. `edge` is one of the first facet's edges. */
static void join_facets(Hull *hull, uint32_t first, int edge, uint32_t second) {
    const uint32_t end = hull->facets[first].face.corners[(edge + 1) % 3];
    hull->facets[first].neighbours[edge] = second;
    for (int k = 0; k < 3; k++) {
        if (hull->facets[second].face.corners[k] == end) {
            hull->facets[second].neighbours[k] = first;
        }
    }
}

/* Joins a point to each edge of its horizon. Points that no new facet takes are inside the hull. */
static void add_point(Hull *hull, uint32_t visible, uint32_t point) {
    const uint32_t first_corner = remove_visible(hull, visible, point);
    uint32_t corner = first_corner;
    uint32_t first = NO_INDEX;
    uint32_t previous = NO_INDEX;
    do {
        const PointLinks *edge = &hull->links[corner];
        const uint32_t facet = add_facet(hull, (Face){{corner, edge->horizon_end, point}});
        join_facets(hull, facet, 0, edge->horizon_facet);
        if (first == NO_INDEX) {
            first = facet;
        } else {
            join_facets(hull, facet, 2, previous);
        }
        previous = facet;
        corner = edge->horizon_end;
    } while (corner != first_corner);
    join_facets(hull, first, 2, previous);
    hull->unassigned = NO_INDEX;
}

static uint32_t farthest_outside(const Hull *hull, const Facet *facet) {
    const IntVec3 normal = face_normal(hull, facet->face);
    const IntVec3 corner = hull->points[facet->face.corners[0]];
    uint32_t best = NO_INDEX;
    int64_t max_distance = 0;
    for (uint32_t i = facet->outside; i != NO_INDEX; i = hull->links[i].next_outside) {
        const int64_t distance = int_dot(normal, int_sub(hull->points[i], corner));
        if (distance > max_distance) {
            max_distance = distance;
            best = i;
        }
    }
    return best;
}

/* Each round about doubles the facets, and halves the points that are outside each. */
static void add_outside_points(Hull *hull) {
    for (bool has_grown = true; has_grown;) {
        has_grown = false;
        for (uint32_t slot = 0; slot < hull->facet_count; slot++) {
            if (hull->facets[slot].outside != NO_INDEX) {
                add_point(hull, slot, farthest_outside(hull, &hull->facets[slot]));
                has_grown = true;
            }
        }
    }
}

/* Coplanar points need a temporary apex off their plane. It goes in the spare slot after the last
 * point. */
static uint32_t add_temporary_apex(Hull *hull, Face face) {
    const IntVec3 normal = face_normal(hull, face);
    IntVec3 apex = hull->points[face.corners[0]];
    apex.x += normal.x != 0;
    apex.y += normal.x == 0 && normal.y != 0;
    apex.z += normal.x == 0 && normal.y == 0;
    hull->points[hull->point_count] = apex;
    return hull->point_count;
}

/* The hull starts as the two sides of one triangle, and an apex makes that a tetrahedron. */
static void build(Hull *hull) {
    const Face first = first_face(hull);
    const uint32_t front = add_facet(hull, first);
    if (manhattan_length(face_normal(hull, first)) == 0) {
        return;
    }
    const uint32_t back =
        add_facet(hull, (Face){{first.corners[0], first.corners[2], first.corners[1]}});
    for (int edge = 0; edge < 3; edge++) {
        join_facets(hull, front, edge, back);
    }
    uint32_t apex = farthest(hull, first, FROM_PLANE);
    apex = signed_volume(hull, first, apex) != 0 ? apex : add_temporary_apex(hull, first);
    const bool is_in_front = signed_volume(hull, first, apex) > 0;
    const uint32_t base = is_in_front ? back : front;
    for (uint32_t i = 0; i < hull->point_count; i++) {
        const bool is_outside_base = signed_volume(hull, hull->facets[base].face, i) > 0;
        push_point(hull, is_outside_base ? &hull->facets[base].outside : &hull->unassigned, i);
    }
    add_point(hull, is_in_front ? front : back, apex);
    add_outside_points(hull);
}

/* Lists the corners of the facets that remain, but for those at the temporary apex. Returns the
 * number of faces. */
static uint32_t list_faces(const Hull *hull, Face *faces) {
    uint32_t count = 0;
    for (const Facet *facet = hull->facets; facet < hull->facets + hull->facet_count; facet++) {
        const uint32_t *corners = facet->face.corners;
        if (!facet->is_removed && corners[0] != hull->point_count &&
            corners[1] != hull->point_count && corners[2] != hull->point_count) {
            faces[count++] = facet->face;
        }
    }
    return count;
}

bool tr_find_faces(TreadConvex *convex, Buffer *scratch, const TreadAllocator *allocator) {
    /* A hull has fewer than two faces for each point. */
    const size_t slots = (size_t)convex->point_count + 1;
    if (!tr_buffer_reserve(scratch, allocator, slots,
                           sizeof(IntVec3) + sizeof(PointLinks) +
                               2 * (sizeof(Facet) + sizeof(Face)))) {
        return false;
    }
    Hull hull = {.points = scratch->items,
                 .point_count = convex->point_count,
                 .removed = NO_INDEX,
                 .unassigned = NO_INDEX};
    hull.links = (PointLinks *)(void *)(hull.points + slots);
    hull.facets = (Facet *)(void *)(hull.links + slots);
    Face *faces = (Face *)(void *)(hull.facets + 2 * slots);
    snap_points(&hull, convex->points);
    build(&hull);
    convex->faces = (const uint32_t *)(const void *)faces;
    convex->face_count = list_faces(&hull, faces);
    return true;
}
