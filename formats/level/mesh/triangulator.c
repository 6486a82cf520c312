/* GLU's tessellator cuts all but the simplest faces. It needs no OpenGL context, and keeps no state
 * outside its own object. */
#include "level/mesh/triangulator.h"

#include <GL/glu.h>
#include <math.h>
#include <stdlib.h>
#include <tread/vector.h>

/* A face is projected onto a grid with this many steps from its first corner to its farthest.
 * Products of such whole numbers are exact in doubles, so rounding cannot misjudge a corner. */
#define GRID_STEPS 16777216.0

/* A corner, with its position on the grid in the face's plane. */
typedef struct ProjectedCorner {
    FaceCorner corner;
    double grid[3];
} ProjectedCorner;

typedef struct Tessellation {
    Triangulator *triangulator;
    TreadError *error;
    bool has_failed;
} Tessellation;

typedef void(GLAPIENTRY *GluCallback)(void);

bool tr_add_face_corner(Triangulator *triangulator, FaceCorner corner, TreadError *error) {
    return triangulator->face.count < MAX_FBX_FACE_CORNERS
               ? tr_list_append(&triangulator->face, &corner, 1, sizeof corner, error)
               : FAIL(error, "a face has more than the limit of 100,000 corners");
}

void tr_triangulator_release(Triangulator *triangulator) {
    free(triangulator->face.items);
    free(triangulator->triangles.items);
    free(triangulator->projected.items);
}

/* Returns the normal of a triangle of corners, with a length of twice the triangle's area. */
static TreadVec3 area_vector(const FaceCorner *face, size_t a, size_t b, size_t c) {
    return tread_cross(tread_sub(face[b].point, face[a].point),
                       tread_sub(face[c].point, face[a].point));
}

static bool add_fan(Triangulator *triangulator, size_t hub, TreadError *error) {
    const FaceCorner *face = triangulator->face.items;
    const size_t count = triangulator->face.count;
    bool is_added = true;
    for (size_t i = hub + 1; i + 1 < hub + count && is_added; i++) {
        const FaceCorner triangle[] = {face[hub], face[i % count], face[(i + 1) % count]};
        is_added = tr_list_append(&triangulator->triangles, triangle, 3, sizeof *triangle, error);
    }
    return is_added;
}

/* Returns whether the diagonal from corner `hub`, which is 0 or 1, lies within a quad. */
static bool is_inner_diagonal(const FaceCorner *quad, size_t hub) {
    return tread_dot(area_vector(quad, hub, hub + 1, hub + 2),
                     area_vector(quad, hub, hub + 2, (hub + 3) % 4)) >= 0;
}

/* Returns the sum of the area vectors, which is Newell's normal. The lobes of a face that crosses
 * itself can cancel, so the largest triangle's normal is taken if the sum is next to nothing. */
static TreadVec3 face_normal(const FaceCorner *face, size_t count) {
    TreadVec3 sum = {0, 0, 0};
    TreadVec3 largest = {0, 0, 0};
    for (size_t i = 1; i + 1 < count; i++) {
        const TreadVec3 area = area_vector(face, 0, i, i + 1);
        sum = tread_add(sum, area);
        largest = tread_dot(area, area) > tread_dot(largest, largest) ? area : largest;
    }
    return tread_length(sum) > tread_length(largest) / GRID_STEPS ? sum : largest;
}

static TreadVec3 with_length(TreadVec3 v, double length) {
    return tread_scale(v, length / tread_length(v));
}

/* Projects along the normal. GLU would project along an axis, which can fold an uneven face. The
 * list gets room for the crossings too, because GLU holds pointers into it. */
static bool project(Triangulator *triangulator, TreadVec3 normal, TreadError *error) {
    const FaceCorner *face = triangulator->face.items;
    const size_t count = triangulator->face.count;
    if (!tr_list_reserve(&triangulator->projected, count + 4 * (size_t)MAX_FACE_CROSSINGS,
                         sizeof(ProjectedCorner), error)) {
        return false;
    }
    double reach = 0;
    for (size_t i = 1; i < count; i++) {
        reach = fmax(reach, tread_length(tread_sub(face[i].point, face->point)));
    }
    const bool is_along_x = fabs(normal.x) > fabs(normal.y);
    const TreadVec3 u =
        with_length(tread_cross(tread_vec3(!is_along_x, is_along_x, 0), normal), GRID_STEPS);
    const TreadVec3 v = tread_cross(normal, u);
    ProjectedCorner *projected = triangulator->projected.items;
    for (size_t i = 0; i < count; i++) {
        const TreadVec3 offset = tread_scale(tread_sub(face[i].point, face->point), 1 / reach);
        projected[i] = (ProjectedCorner){
            face[i], {round(tread_dot(offset, u)), round(tread_dot(offset, v)), 0}};
    }
    triangulator->projected.count = count;
    return true;
}

static double side_of(const double *from, const double *to, const double *point) {
    return (to[0] - from[0]) * (point[1] - from[1]) - (to[1] - from[1]) * (point[0] - from[0]);
}

static bool separates(const double *from, const double *to, const double *a, const double *b) {
    return side_of(from, to, a) * side_of(from, to, b) < 0;
}

/* GLU cannot be stopped, and a scribble of 10,000 corners would keep it busy for hours. */
static bool check_crossings(const List *projected, TreadError *error) {
    const ProjectedCorner *corners = projected->items;
    size_t crossings = 0;
    for (size_t i = 2; i < projected->count && crossings <= MAX_FACE_CROSSINGS; i++) {
        const double *a = corners[i].grid;
        const double *b = corners[(i + 1) % projected->count].grid;
        for (size_t k = 0; k + 1 < i; k++) {
            const double *c = corners[k].grid;
            const double *d = corners[k + 1].grid;
            crossings += separates(a, b, c, d) && separates(c, d, a, b);
        }
    }
    return crossings <= MAX_FACE_CROSSINGS ||
           FAIL(error, "a face crosses itself more than the limit of 1,000 times");
}

static void GLAPIENTRY on_vertex(void *vertex, void *context) {
    Tessellation *tessellation = context;
    tessellation->has_failed =
        tessellation->has_failed || !tr_list_append(&tessellation->triangulator->triangles,
                                                    &((const ProjectedCorner *)vertex)->corner, 1,
                                                    sizeof(FaceCorner), tessellation->error);
}

/* With this callback set, GLU gives separate triangles, and no fans or strips. */
static void GLAPIENTRY on_edge_flag(GLboolean is_boundary) { (void)is_boundary; }

static void GLAPIENTRY on_error(GLenum code, void *context) {
    Tessellation *tessellation = context;
    tessellation->has_failed = true;
    tr_error_set(tessellation->error, "%s",
                 code == GLU_OUT_OF_MEMORY ? NO_MEMORY : "a face cannot be cut into triangles");
}

/* Returns the point of an edge that is nearest to a position on the grid. */
static TreadVec3 point_on_edge(const ProjectedCorner *from, const ProjectedCorner *to,
                               const double *grid) {
    const TreadVec3 edge = {to->grid[0] - from->grid[0], to->grid[1] - from->grid[1], 0};
    const TreadVec3 offset = {grid[0] - from->grid[0], grid[1] - from->grid[1], 0};
    const double square = tread_dot(edge, edge);
    const double fraction = square > 0 ? fmin(fmax(tread_dot(offset, edge) / square, 0), 1) : 0;
    return tread_add(from->corner.point,
                     tread_scale(tread_sub(to->corner.point, from->corner.point), fraction));
}

/* GLU passes two corners that coincide, or the four ends of two edges that cross. It reports an
 * error if it gets no corner for a crossing. */
static void GLAPIENTRY on_combine(const GLdouble grid[3], void *sources[4],
                                  const GLfloat weights[4], void **result, void *context) {
    (void)weights;
    List *projected = &((Tessellation *)context)->triangulator->projected;
    const ProjectedCorner *from = sources[0];
    *result = sources[2] == NULL ? sources[0] : NULL;
    if (from != NULL && sources[1] != NULL && sources[2] != NULL &&
        projected->count < projected->capacity) {
        ProjectedCorner *made = (ProjectedCorner *)projected->items + projected->count++;
        *made = (ProjectedCorner){{point_on_edge(from, sources[1], grid), from->corner.vertex},
                                  {grid[0], grid[1], 0}};
        *result = made;
    }
}

static bool tessellate(Triangulator *triangulator, TreadError *error) {
    GLUtesselator *glu = gluNewTess();
    if (glu == NULL) {
        return FAIL(error, NO_MEMORY);
    }
    gluTessCallback(glu, GLU_TESS_VERTEX_DATA, (GluCallback)on_vertex);
    gluTessCallback(glu, GLU_TESS_EDGE_FLAG, (GluCallback)on_edge_flag);
    gluTessCallback(glu, GLU_TESS_ERROR_DATA, (GluCallback)on_error);
    gluTessCallback(glu, GLU_TESS_COMBINE_DATA, (GluCallback)on_combine);
    gluTessProperty(glu, GLU_TESS_WINDING_RULE, GLU_TESS_WINDING_NONZERO);
    gluTessNormal(glu, 0, 0, 1);
    Tessellation tessellation = {triangulator, error, false};
    ProjectedCorner *corners = triangulator->projected.items;
    gluTessBeginPolygon(glu, &tessellation);
    gluTessBeginContour(glu);
    for (size_t i = 0; i < triangulator->face.count; i++) {
        gluTessVertex(glu, corners[i].grid, &corners[i]);
    }
    gluTessEndContour(glu);
    gluTessEndPolygon(glu);
    gluDeleteTess(glu);
    return !tessellation.has_failed;
}

/* A quad is split as modelling tools split it, from its first corner if it can be, because the
 * diagonal decides the shape of a quad that is not flat. */
static bool cut_face(Triangulator *triangulator, TreadError *error) {
    const FaceCorner *face = triangulator->face.items;
    const size_t count = triangulator->face.count;
    if (count <= 3) {
        return add_fan(triangulator, 0, error);
    }
    for (size_t hub = 0; count == 4 && hub < 2; hub++) {
        if (is_inner_diagonal(face, hub)) {
            return add_fan(triangulator, hub, error);
        }
    }
    const TreadVec3 normal = face_normal(face, count);
    if (!isnormal(tread_dot(normal, normal))) {
        return add_fan(triangulator, 0, error); /* The face has no area. */
    }
    return project(triangulator, with_length(normal, 1), error) &&
           check_crossings(&triangulator->projected, error) && tessellate(triangulator, error);
}

bool tr_triangulate(Triangulator *triangulator, TreadError *error) {
    triangulator->triangles.count = 0;
    const FaceCorner first = *(const FaceCorner *)triangulator->face.items;
    const bool is_cut =
        cut_face(triangulator, error) &&
        (triangulator->triangles.count > 0 ||
         tr_list_append(&triangulator->triangles, (FaceCorner[]){first, first, first}, 3,
                        sizeof first, error));
    triangulator->face.count = 0;
    return is_cut;
}
