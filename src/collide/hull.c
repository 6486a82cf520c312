/* Points are added one at a time. They are first snapped to a grid on which every test is exact
 * in integers, so that no rounding can tear the surface. */
#include "collide/hull.h"
#include "base/vec.h"

/* Cells along each side of the bounds. The volumes of `beyond` then fit in 63 bits. */
#define GRID_CELLS 1048575.0

typedef struct Cell {
    int64_t x, y, z;
} Cell;

typedef struct Face {
    uint32_t corners[3];
} Face;

typedef struct Hull {
    Cell *cells;
    uint32_t cell_count;
    Face *faces;
    uint32_t face_count;
    Face *removed; /* the faces that the newest point can see */
} Hull;

static Cell cell_sub(Cell a, Cell b) { return (Cell){a.x - b.x, a.y - b.y, a.z - b.z}; }
static int64_t magnitude(int64_t x) { return x < 0 ? -x : x; }
static int64_t cell_size(Cell a) { return magnitude(a.x) + magnitude(a.y) + magnitude(a.z); }

static Cell face_normal(const Hull *hull, Face face) {
    const Cell u = cell_sub(hull->cells[face.corners[1]], hull->cells[face.corners[0]]);
    const Cell v = cell_sub(hull->cells[face.corners[2]], hull->cells[face.corners[0]]);
    return (Cell){u.y * v.z - u.z * v.y, u.z * v.x - u.x * v.z, u.x * v.y - u.y * v.x};
}

/* Positive if the point is outside the face, and zero if it is in its plane. */
static int64_t beyond(const Hull *hull, Face face, uint32_t point) {
    const Cell normal = face_normal(hull, face);
    const Cell offset = cell_sub(hull->cells[point], hull->cells[face.corners[0]]);
    return normal.x * offset.x + normal.y * offset.y + normal.z * offset.z;
}

static int64_t snap(double x, double low, double high) {
    return high > low ? (int64_t)((x - low) / (high - low) * GRID_CELLS + 0.5) : 0;
}

static void snap_points(Hull *hull, const float *points) {
    TreadBox box = box_empty();
    for (size_t i = 0; i < hull->cell_count; i++) {
        box = box_with(box, vec_load(points + 3 * i));
    }
    for (size_t i = 0; i < hull->cell_count; i++) {
        const Vec3 p = vec_load(points + 3 * i);
        hull->cells[i] = (Cell){snap(p.x, box.min.x, box.max.x), snap(p.y, box.min.y, box.max.y),
                                snap(p.z, box.min.z, box.max.z)};
    }
}

/* How far a point is from the first corner, from the first edge, or from the plane of a face. */
typedef enum Measure { FROM_CORNER, FROM_EDGE, FROM_PLANE } Measure;

static int64_t distance_from(const Hull *hull, Face face, Measure measure, uint32_t point) {
    if (measure == FROM_CORNER) {
        return cell_size(cell_sub(hull->cells[point], hull->cells[face.corners[0]]));
    }
    if (measure == FROM_EDGE) {
        return cell_size(face_normal(hull, (Face){{face.corners[0], face.corners[1], point}}));
    }
    return magnitude(beyond(hull, face, point));
}

static uint32_t farthest(const Hull *hull, Face face, Measure measure) {
    uint32_t best = face.corners[0];
    int64_t most = 0;
    for (uint32_t i = 0; i < hull->cell_count; i++) {
        const int64_t distance = distance_from(hull, face, measure, i);
        if (distance > most) {
            most = distance;
            best = i;
        }
    }
    return best;
}

/* A wide triangle of the points, or a degenerate one that spans them if they lie on a line. */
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

/* Removes the faces that the point can see, and joins it to the rim of the hole. */
static void add_point(Hull *hull, uint32_t point) {
    uint32_t kept = 0;
    uint32_t removed = 0;
    for (uint32_t i = 0; i < hull->face_count; i++) {
        const Face face = hull->faces[i];
        if (beyond(hull, face, point) > 0) {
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

/* Points in one plane borrow an apex off it, in the spare cell after the last. */
static uint32_t borrow_apex(Hull *hull, Face face) {
    const Cell normal = face_normal(hull, face);
    Cell apex = hull->cells[face.corners[0]];
    apex.x += normal.x != 0;
    apex.y += normal.x == 0 && normal.y != 0;
    apex.z += normal.x == 0 && normal.y == 0;
    hull->cells[hull->cell_count] = apex;
    return hull->cell_count;
}

static void return_apex(Hull *hull) {
    uint32_t kept = 0;
    for (uint32_t i = 0; i < hull->face_count; i++) {
        const uint32_t *corners = hull->faces[i].corners;
        if (corners[0] != hull->cell_count && corners[1] != hull->cell_count &&
            corners[2] != hull->cell_count) {
            hull->faces[kept++] = hull->faces[i];
        }
    }
    hull->face_count = kept;
}

static void build(Hull *hull) {
    const Face first = first_face(hull);
    hull->faces[hull->face_count++] = first;
    if (cell_size(face_normal(hull, first)) == 0) {
        return;
    }
    hull->faces[hull->face_count++] =
        (Face){{first.corners[0], first.corners[2], first.corners[1]}};
    const uint32_t apex = farthest(hull, first, FROM_PLANE);
    add_point(hull, beyond(hull, first, apex) != 0 ? apex : borrow_apex(hull, first));
    for (uint32_t i = 0; i < hull->cell_count; i++) {
        add_point(hull, i);
    }
    return_apex(hull);
}

bool tr_find_faces(TreadConvex *convex, Buffer *scratch, const TreadAllocator *allocator) {
    /* A hull has fewer than two faces for each point. */
    const size_t cells = (size_t)convex->point_count + 1;
    if (!tr_buffer_reserve(scratch, allocator, cells, sizeof(Cell) + 4 * sizeof(Face))) {
        return false;
    }
    Hull hull = {.cells = scratch->items, .cell_count = convex->point_count};
    hull.faces = (Face *)(void *)(hull.cells + cells);
    hull.removed = hull.faces + 2 * cells;
    snap_points(&hull, convex->points);
    build(&hull);
    convex->faces = (const uint32_t *)(const void *)hull.faces;
    convex->face_count = hull.face_count;
    return true;
}
