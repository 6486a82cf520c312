/* A volume must be convex, and a one-way platform must not lie above itself. Such parts are
 * therefore split into connected components, whose triangles share corners, and each component gets
 * a shape. */
#include "level/shapes.h"
#include "level/components.h"
#include "level/face.h"
#include "level/water.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* Water that is no deeper than this, in m, is a sheet that marks only the water's surface. */
#define SHEET_DEPTH 0.01

/* The least normal Y of a face in a sheet that slopes or has waves, which is 60 degrees. */
#define SHEET_NORMAL_Y 0.5

/* Every query of a hull visits all its points, so water with more than this many is thinned. */
#define MAX_WATER_POINTS 512

/* Thinning tries each whole vector on a cube of this half width. A round pond loses under 0.2% of
 * its radius. */
#define DIRECTION_STEPS 8

/* The roles up to the last that a triangle's surface can be. */
#define SURFACE_ROLES (TREAD_ROLE_ROUGH + 1)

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

static Shape *add_shape(List *shapes, TreadError *error) {
    return tr_list_append(shapes, &(Shape){0}, 1, sizeof(Shape), error)
               ? (Shape *)shapes->items + shapes->count - 1
               : NULL;
}

/* Fills a table in which a TreadRole is the index of its material. A surface's id is its role. */
static TreadMaterials materials_of(const TreadPart *part, TreadMaterial table[SURFACE_ROLES]) {
    for (TreadRole role = 0; role < SURFACE_ROLES; role++) {
        const TreadRole surface = role == TREAD_ROLE_SOLID ? part->surface : role;
        TreadBody body;
        tread_role_surface(surface, &body);
        table[role] = (TreadMaterial){surface, body.grip, body.drag};
    }
    return part->triangle_surfaces != NULL
               ? (TreadMaterials){table, SURFACE_ROLES, part->triangle_surfaces}
               : (TreadMaterials){0};
}

static bool add_mesh(const TreadPart *part, List *shapes, TreadError *error) {
    Shape *shape = add_shape(shapes, error);
    if (shape == NULL) {
        return false;
    }
    TreadMaterial table[SURFACE_ROLES];
    const TreadTriangles triangles = {.vertices = part->corners,
                                      .vertex_count = 3 * part->triangle_count};
    const TreadStatus status =
        tread_mesh_create_with_materials(&triangles, materials_of(part, table), NULL, &shape->mesh);
    return status.code == TREAD_OK || FAIL(error, "%s", status.message);
}

static int compare_points(const void *left, const void *right) {
    const float *a = left;
    const float *b = right;
    for (int i = 0; i < 3; i++) {
        if (a[i] != b[i]) {
            return a[i] < b[i] ? -1 : 1;
        }
    }
    return 0;
}

/* Adds the convex hull of `count` points. Repeated points are dropped. */
static bool add_hull(const float *points, size_t count, List *shapes, TreadError *error) {
    Shape *shape = add_shape(shapes, error);
    if (shape == NULL ||
        !tr_list_append(&shape->points, points, 3 * count, sizeof *points, error)) {
        return false;
    }
    float *sorted = shape->points.items;
    qsort(sorted, count, 3 * sizeof *sorted, compare_points);
    size_t kept = 1;
    for (size_t i = 1; i < count; i++) {
        if (compare_points(sorted + 3 * (kept - 1), sorted + 3 * i) != 0) {
            memmove(sorted + 3 * kept++, sorted + 3 * i, 3 * sizeof *sorted);
        }
    }
    shape->points.count = 3 * kept;
    return true;
}

static bool is_flat(const TreadPart *part) {
    for (size_t i = 1; i < 3 * (size_t)part->triangle_count; i++) {
        if (fabsf(part->corners[3 * i + 1] - part->corners[1]) > SHEET_DEPTH) {
            return false;
        }
    }
    return true;
}

/* A mesh whose faces all point up, or all down, encloses nothing. */
static bool is_open_surface(const TreadPart *part) {
    bool points_up = true;
    bool points_down = true;
    for (size_t i = 0; i < part->triangle_count; i++) {
        const TreadVec3 normal = face_of(part, i).normal;
        const double least = SHEET_NORMAL_Y * tread_length(normal);
        points_up &= normal.y >= least;
        points_down &= -normal.y >= least;
    }
    return points_up || points_down;
}

static bool is_sheet(const TreadPart *part) { return is_flat(part) || is_open_surface(part); }

static const float *farthest_point(const List *points, TreadVec3 direction) {
    const float *best = points->items;
    double most = -HUGE_VAL;
    for (size_t i = 0; i < points->count; i += 3) {
        const float *p = (const float *)points->items + i;
        const double reach = tread_dot(direction, tread_vec3(p[0], p[1], p[2]));
        best = reach > most ? p : best;
        most = reach > most ? reach : most;
    }
    return best;
}

/* Replaces the last hull with that of its outermost points. `size` is the size of its bounds. */
static bool thin_last_hull(List *shapes, TreadVec3 size, TreadError *error) {
    const List points = ((Shape *)shapes->items)[shapes->count - 1].points;
    if (points.count / 3 <= MAX_WATER_POINTS) {
        return true;
    }
    const int side = 2 * DIRECTION_STEPS + 1;
    List kept = {0};
    bool is_kept = true;
    for (int i = 0; i < side * side * side && is_kept; i++) {
        const int x = i % side - DIRECTION_STEPS;
        const int y = i / side % side - DIRECTION_STEPS;
        const int z = i / side / side - DIRECTION_STEPS;
        if (abs(x) == DIRECTION_STEPS || abs(y) == DIRECTION_STEPS || abs(z) == DIRECTION_STEPS) {
            const TreadVec3 direction = {x * size.y * size.z, y * size.x * size.z,
                                         z * size.x * size.y};
            is_kept =
                tr_list_append(&kept, farthest_point(&points, direction), 3, sizeof(float), error);
        }
    }
    shapes->count--;
    free(points.items);
    is_kept = is_kept && add_hull(kept.items, kept.count / 3, shapes, error);
    free(kept.items);
    return is_kept;
}

static bool add_water_under(const TreadLevel *level, const TreadPart *sheet, List *shapes,
                            TreadError *error) {
    List prisms = {0};
    List points = {0};
    bool is_added = tr_find_water_prisms(level, sheet, &prisms, error);
    for (size_t i = 0; i < prisms.count && is_added; i++) {
        const TreadBox *prism = (const TreadBox *)prisms.items + i;
        points.count = 0;
        is_added = tr_water_prism_points(sheet, prism, &points, error) &&
                   (points.count == 0 ||
                    (add_hull(points.items, points.count / 3, shapes, error) &&
                     thin_last_hull(shapes, tread_sub(prism->max, prism->min), error)));
    }
    free(prisms.items);
    free(points.items);
    return is_added;
}

/* `component` is a copy of a part that has only the triangles of one component. */
static bool add_component(const TreadLevel *level, const TreadPart *component, List *shapes,
                          TreadError *error) {
    if (component->role == TREAD_ROLE_ONE_WAY) {
        return add_mesh(component, shapes, error);
    }
    return component->role == TREAD_ROLE_WATER && is_sheet(component)
               ? add_water_under(level, component, shapes, error)
               : add_hull(component->corners, 3 * (size_t)component->triangle_count, shapes, error);
}

typedef struct Component {
    List corners, surfaces;
} Component;

/* Copies each triangle into the component whose index is the triangle's label. */
static bool split_part(const TreadPart *part, Component *components, TreadError *error) {
    uint32_t *labels = calloc(part->triangle_count, sizeof *labels);
    bool is_split =
        labels != NULL ? tr_label_components(part, labels, error) : FAIL(error, NO_MEMORY);
    for (size_t i = 0; i < part->triangle_count && is_split; i++) {
        Component *component = &components[labels[i]];
        is_split =
            tr_list_append(&component->corners, part->corners + 9 * i, 9, sizeof(float), error) &&
            (part->triangle_surfaces == NULL ||
             tr_list_append(&component->surfaces, part->triangle_surfaces + i, 1, 1, error));
    }
    free(labels);
    return is_split;
}

static bool add_components(const TreadLevel *level, const TreadPart *part, List *shapes,
                           TreadError *error) {
    Component *components = calloc(part->triangle_count, sizeof *components);
    if (components == NULL) {
        return FAIL(error, NO_MEMORY);
    }
    bool is_added = split_part(part, components, error);
    for (size_t i = 0; i < part->triangle_count; i++) {
        TreadPart component = *part;
        component.corners = components[i].corners.items;
        component.triangle_surfaces = components[i].surfaces.items;
        component.triangle_count = (uint32_t)(components[i].corners.count / 9);
        is_added = is_added && (component.triangle_count == 0 ||
                                add_component(level, &component, shapes, error));
        free(components[i].corners.items);
        free(components[i].surfaces.items);
    }
    free(components);
    return is_added;
}

static bool add_solid(const TreadPart *part, List *shapes, TreadError *error) {
    return part->is_convex
               ? add_hull(part->corners, 3 * (size_t)part->triangle_count, shapes, error)
               : add_mesh(part, shapes, error);
}

bool tr_make_shapes(const TreadLevel *level, const TreadPart *part, List *shapes,
                    TreadError *error) {
    const TreadKind kind = tr_role_kind(part->role);
    if (kind == 0 || part->triangle_count == 0) {
        return true;
    }
    const bool is_made = kind == TREAD_KIND_SOLID ? add_solid(part, shapes, error)
                                                  : add_components(level, part, shapes, error);
    if (!is_made) {
        tr_release_shapes(shapes);
    }
    return is_made;
}
