/* An incremental convex hull. The points are first snapped to a grid on which every test is exact
 * in integers, so that no rounding can tear the surface. */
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

typedef struct Hull {
    IntVec3 *points;
    uint32_t point_count;
    Face *faces;
    uint32_t face_count;
    Face *removed; /* The faces that are visible from the point being added. */
} Hull;

static IntVec3 int_sub(IntVec3 a, IntVec3 b) { return (IntVec3){a.x - b.x, a.y - b.y, a.z - b.z}; }
static int64_t abs_i64(int64_t x) { return x < 0 ? -x : x; }
static int64_t manhattan_length(IntVec3 a) { return abs_i64(a.x) + abs_i64(a.y) + abs_i64(a.z); }

static IntVec3 face_normal(const Hull *hull, Face face) {
    const IntVec3 u = int_sub(hull->points[face.corners[1]], hull->points[face.corners[0]]);
    const IntVec3 v = int_sub(hull->points[face.corners[2]], hull->points[face.corners[0]]);
    return (IntVec3){u.y * v.z - u.z * v.y, u.z * v.x - u.x * v.z, u.x * v.y - u.y * v.x};
}

/* The result is positive if the point is outside the face, and zero if it is in the face's
 * plane. */
static int64_t signed_volume(const Hull *hull, Face face, uint32_t point) {
    const IntVec3 normal = face_normal(hull, face);
    const IntVec3 offset = int_sub(hull->points[point], hull->points[face.corners[0]]);
    return normal.x * offset.x + normal.y * offset.y + normal.z * offset.z;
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

static bool has_edge(const Face *faces, uint32_t count, uint32_t from, uint32_t to) {
    for (uint32_t i = 0; i < count; i++) {
        for (int k = 0; k < 3; k++) {
            if (faces[i].corners[k] == from && faces[i].corners[(k + 1) % 3] == to) {
                return true;
            }
        }
    }
    return false;
}

/* Removes the faces that are visible from the point, and joins the point to the horizon edges
 * around the hole. */
static void add_point(Hull *hull, uint32_t point) {
    uint32_t kept = 0;
    uint32_t removed = 0;
    for (uint32_t i = 0; i < hull->face_count; i++) {
        const Face face = hull->faces[i];
        if (signed_volume(hull, face, point) > 0) {
            hull->removed[removed++] = face;
        } else {
            hull->faces[kept++] = face;
        }
    }
    for (uint32_t i = 0; i < 3 * removed; i++) {
        const uint32_t start = hull->removed[i / 3].corners[i % 3];
        const uint32_t end = hull->removed[i / 3].corners[(i + 1) % 3];
        if (!has_edge(hull->removed, removed, end, start)) {
            hull->faces[kept++] = (Face){{start, end, point}};
        }
    }
    hull->face_count = kept;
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

static void remove_temporary_apex(Hull *hull) {
    uint32_t kept = 0;
    for (uint32_t i = 0; i < hull->face_count; i++) {
        const uint32_t *corners = hull->faces[i].corners;
        if (corners[0] != hull->point_count && corners[1] != hull->point_count &&
            corners[2] != hull->point_count) {
            hull->faces[kept++] = hull->faces[i];
        }
    }
    hull->face_count = kept;
}

static void build(Hull *hull) {
    const Face first = first_face(hull);
    hull->faces[hull->face_count++] = first;
    if (manhattan_length(face_normal(hull, first)) == 0) {
        return;
    }
    hull->faces[hull->face_count++] =
        (Face){{first.corners[0], first.corners[2], first.corners[1]}};
    const uint32_t apex = farthest(hull, first, FROM_PLANE);
    add_point(hull, signed_volume(hull, first, apex) != 0 ? apex : add_temporary_apex(hull, first));
    for (uint32_t i = 0; i < hull->point_count; i++) {
        add_point(hull, i);
    }
    remove_temporary_apex(hull);
}

bool tr_find_faces(TreadConvex *convex, Buffer *scratch, const TreadAllocator *allocator) {
    /* A hull has fewer than two faces for each point. */
    const size_t slots = (size_t)convex->point_count + 1;
    if (!tr_buffer_reserve(scratch, allocator, slots, sizeof(IntVec3) + 4 * sizeof(Face))) {
        return false;
    }
    Hull hull = {.points = scratch->items, .point_count = convex->point_count};
    hull.faces = (Face *)(void *)(hull.points + slots);
    hull.removed = hull.faces + 2 * slots;
    snap_points(&hull, convex->points);
    build(&hull);
    convex->faces = (const uint32_t *)(const void *)hull.faces;
    convex->face_count = hull.face_count;
    return true;
}
