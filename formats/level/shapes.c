/* A volume must be convex, and a one-way platform must not lie above itself. Such parts are
 * therefore split into connected components, whose triangles share corners, and each component gets
 * a shape. */
#include "level/shapes.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* Water that is no deeper than this, in m, is a sheet that marks only the water's surface. */
#define SHEET_DEPTH 0.01

typedef struct Corner {
    float point[3];
    uint32_t triangle;
    uint32_t component; /* The lowest triangle index in the corner's connected component. */
} Corner;

TreadKind tr_role_kind(TreadRole role) {
    switch (role) {
    case TREAD_ROLE_ONE_WAY:
        return TREAD_KIND_ONE_WAY;
    case TREAD_ROLE_WATER:
        return TREAD_KIND_WATER;
    case TREAD_ROLE_LADDER:
        return TREAD_KIND_LADDER;
    case TREAD_ROLE_KILL:
    case TREAD_ROLE_GOAL:
        return TREAD_KIND_SENSOR;
    default:
        return tread_role_is_solid(role) ? TREAD_KIND_SOLID : 0;
    }
}

static int compare_points(const void *left, const void *right) {
    const Corner *a = left;
    const Corner *b = right;
    for (int i = 0; i < 3; i++) {
        if (a->point[i] != b->point[i]) {
            return a->point[i] < b->point[i] ? -1 : 1;
        }
    }
    return 0;
}

static int compare_by_component(const void *left, const void *right) {
    const Corner *a = left;
    const Corner *b = right;
    if (a->component != b->component) {
        return a->component < b->component ? -1 : 1;
    }
    const int by_point = compare_points(a, b);
    return by_point != 0 ? by_point : (a->triangle > b->triangle) - (a->triangle < b->triangle);
}

static uint32_t root_of(uint32_t *parents, uint32_t triangle) {
    while (parents[triangle] != triangle) {
        triangle = parents[triangle] = parents[parents[triangle]];
    }
    return triangle;
}

/* Fills `corners` with the part's corners, sorted by connected component. `parents` is scratch
 * space for union-find. */
static void sort_into_components(const TreadPart *part, Corner *corners, uint32_t *parents) {
    const size_t count = 3 * (size_t)part->triangle_count;
    for (size_t i = 0; i < count; i++) {
        memcpy(corners[i].point, part->corners + 3 * i, sizeof corners[i].point);
        corners[i].triangle = parents[i / 3] = (uint32_t)(i / 3);
    }
    qsort(corners, count, sizeof *corners, compare_points);
    for (size_t i = 1; i < count; i++) {
        if (compare_points(&corners[i - 1], &corners[i]) == 0) {
            const uint32_t a = root_of(parents, corners[i - 1].triangle);
            const uint32_t b = root_of(parents, corners[i].triangle);
            parents[a > b ? a : b] = a > b ? b : a;
        }
    }
    for (size_t i = 0; i < count; i++) {
        corners[i].component = root_of(parents, corners[i].triangle);
    }
    qsort(corners, count, sizeof *corners, compare_by_component);
}

static bool make_mesh(const float *corners, size_t corner_count, Shape *shape, TreadError *error) {
    const TreadTriangles triangles = {.vertices = corners, .vertex_count = (uint32_t)corner_count};
    const TreadStatus status = tread_mesh_create(&triangles, NULL, &shape->mesh);
    return status.code == TREAD_OK || FAIL(error, "%s", status.message);
}

/* Makes a mesh of one component. `is_taken` has a flag for each of the part's triangles. */
static bool make_one_way_mesh(const TreadPart *part, const Corner *corners, size_t count,
                              uint32_t *is_taken, Shape *shape, TreadError *error) {
    List vertices = {0};
    bool is_made = true;
    for (size_t i = 0; i < count && is_made; i++) {
        const size_t triangle = corners[i].triangle;
        is_made = is_taken[triangle]++ > 0 ||
                  tr_list_append(&vertices, part->corners + 9 * triangle, 9, sizeof(float), error);
    }
    is_made = is_made && make_mesh(vertices.items, vertices.count / 3, shape, error);
    free(vertices.items);
    return is_made;
}

static bool is_sheet(const Corner *corners, size_t count) {
    for (size_t i = 1; i < count; i++) {
        if (fabsf(corners[i].point[1] - corners->point[1]) > SHEET_DEPTH) {
            return false;
        }
    }
    return true;
}

/* Collects one component's points for a convex hull. A sheet of water is extended down to
 * `bottom`. */
static bool make_volume(const Corner *corners, size_t count, bool is_water, float bottom,
                        Shape *shape, TreadError *error) {
    const size_t copies = is_water && is_sheet(corners, count) ? 2 : 1;
    for (size_t i = 0; i < count; i++) {
        const float *p = corners[i].point;
        const float points[6] = {p[0], p[1], p[2], p[0], bottom, p[2]};
        if ((i == 0 || compare_points(&corners[i - 1], &corners[i]) != 0) &&
            !tr_list_append(&shape->points, points, 3 * copies, sizeof(float), error)) {
            return false;
        }
    }
    return true;
}

static Shape *add_shape(List *shapes, TreadError *error) {
    return tr_list_append(shapes, &(Shape){0}, 1, sizeof(Shape), error)
               ? (Shape *)shapes->items + shapes->count - 1
               : NULL;
}

static bool make_component_shapes(const TreadPart *part, double level_bottom, List *shapes,
                                  TreadError *error) {
    const size_t count = 3 * (size_t)part->triangle_count;
    const float bottom = (float)(level_bottom - part->position.y - 1);
    Corner *corners = calloc(count, sizeof *corners);
    uint32_t *scratch = calloc(part->triangle_count, sizeof *scratch);
    bool is_made = (corners != NULL && scratch != NULL) || FAIL(error, NO_MEMORY);
    if (is_made) {
        sort_into_components(part, corners, scratch);
        memset(scratch, 0, part->triangle_count * sizeof *scratch);
    }
    for (size_t first = 0, end = 0; first < count && is_made; first = end) {
        while (end < count && corners[end].component == corners[first].component) {
            end++;
        }
        Shape *shape = add_shape(shapes, error);
        is_made =
            shape != NULL &&
            (part->role == TREAD_ROLE_ONE_WAY
                 ? make_one_way_mesh(part, corners + first, end - first, scratch, shape, error)
                 : make_volume(corners + first, end - first, part->role == TREAD_ROLE_WATER, bottom,
                               shape, error));
    }
    free(corners);
    free(scratch);
    return is_made;
}

static bool make_solid_mesh(const TreadPart *part, List *shapes, TreadError *error) {
    Shape *shape = add_shape(shapes, error);
    return shape != NULL &&
           make_mesh(part->corners, 3 * (size_t)part->triangle_count, shape, error);
}

static bool make_hull(const TreadPart *part, List *shapes, TreadError *error) {
    const size_t count = 3 * (size_t)part->triangle_count;
    Corner *corners = calloc(count, sizeof *corners);
    if (corners == NULL) {
        return FAIL(error, NO_MEMORY);
    }
    for (size_t i = 0; i < count; i++) {
        memcpy(corners[i].point, part->corners + 3 * i, sizeof corners[i].point);
    }
    qsort(corners, count, sizeof *corners, compare_points);
    Shape *shape = add_shape(shapes, error);
    const bool is_made = shape != NULL && make_volume(corners, count, false, 0, shape, error);
    free(corners);
    return is_made;
}

static bool make_solid(const TreadPart *part, List *shapes, TreadError *error) {
    return part->is_convex ? make_hull(part, shapes, error) : make_solid_mesh(part, shapes, error);
}

bool tr_make_shapes(const TreadPart *part, double level_bottom, List *shapes, TreadError *error) {
    const TreadKind kind = tr_role_kind(part->role);
    if (kind == 0 || part->triangle_count == 0) {
        return true;
    }
    const bool is_made = kind == TREAD_KIND_SOLID
                             ? make_solid(part, shapes, error)
                             : make_component_shapes(part, level_bottom, shapes, error);
    if (!is_made) {
        tr_release_shapes(shapes);
    }
    return is_made;
}

void tr_release_shapes(List *shapes) {
    for (size_t i = 0; i < shapes->count; i++) {
        const Shape *shape = (const Shape *)shapes->items + i;
        tread_mesh_destroy(shape->mesh);
        free(shape->points.items);
    }
    free(shapes->items);
    *shapes = (List){0};
}
