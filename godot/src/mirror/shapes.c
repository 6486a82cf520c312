#include "mirror/shapes.h"

#include <stdlib.h>
#include <string.h>

/* A cylinder becomes a prism whose sides are within this many metres of it. */
#define CYLINDER_ERROR 0.005
#define MIN_CYLINDER_SIDES 16
#define MAX_CYLINDER_SIDES 128

/* A world boundary becomes a slab of this size, in m. */
#define BOUNDARY_WIDTH 40000.0
#define BOUNDARY_DEPTH 100.0

/* A shape with no resource is read again after this many ticks, plus one for each so many bytes of
 * its data. So polling costs each shape about the same time for each tick. */
#define MIN_POLL_TICKS 8
#define POLLED_BYTES_PER_TICK 256

/* A mesh's sample lies this many metres in front of a face, since Godot may ignore its back. */
#define SAMPLE_OFFSET 0.02

/* Axes count as square to each other if their cosine is below this. */
#define MAX_SHEAR 1e-4

/* Heights beyond this many metres are holes, as NaN is. */
#define MAX_HEIGHT 1e9F

/* What Godot's server says about a shape. */
typedef struct ShapeData {
    int64_t type;
    double numbers[4]; /* Sizes, in an order that depends on the type. */
    PackedVector3Array points;
    PackedFloat32Array heights;
    const float *floats; /* The contents of either array. */
    size_t float_count;
} ShapeData;

static void read_numbers(ShapeData *data, const Variant *given, const char *a, const char *b) {
    data->numbers[0] = take_number(dictionary_value(given, a));
    data->numbers[1] = take_number(dictionary_value(given, b));
}

static ShapeData read_data(Rid rid) {
    ShapeData data = {.type = PhysicsServer3D_shape_get_type(rid)};
    Variant given = PhysicsServer3D_shape_get_data(rid);
    Plane plane = {{0, 0, 0}, 0};
    if (data.type == PhysicsServer3D_SHAPE_SPHERE) {
        variant_read(&given, TYPE(FLOAT), &data.numbers[0]);
    } else if (data.type == PhysicsServer3D_SHAPE_CONVEX_POLYGON) {
        variant_read(&given, TYPE(PACKED_VECTOR3_ARRAY), &data.points);
    } else if (data.type == PhysicsServer3D_SHAPE_CONCAVE_POLYGON) {
        take_value(dictionary_value(&given, "faces"), TYPE(PACKED_VECTOR3_ARRAY), &data.points);
    } else if (data.type == PhysicsServer3D_SHAPE_HEIGHTMAP) {
        read_numbers(&data, &given, "width", "depth");
        take_value(dictionary_value(&given, "heights"), TYPE(PACKED_FLOAT32_ARRAY), &data.heights);
    } else if (variant_read(&given, TYPE(VECTOR3), &plane.normal) ||
               variant_read(&given, TYPE(PLANE), &plane)) {
        const double numbers[] = {plane.normal.x, plane.normal.y, plane.normal.z, plane.d};
        memcpy(data.numbers, numbers, sizeof numbers);
    } else {
        read_numbers(&data, &given, "radius", "height");
    }
    variant_free(&given);
    if (PackedVector3Array_size(&data.points) > 0) {
        data.float_count = 3 * (size_t)PackedVector3Array_size(&data.points);
        data.floats = godot.packed_vector3_array_operator_index_const(&data.points, 0);
    } else if (PackedFloat32Array_size(&data.heights) > 0) {
        data.float_count = (size_t)PackedFloat32Array_size(&data.heights);
        data.floats = godot.packed_float32_array_operator_index_const(&data.heights, 0);
    }
    return data;
}

static void free_data(ShapeData *data) {
    value_free(TYPE(PACKED_VECTOR3_ARRAY), &data->points);
    value_free(TYPE(PACKED_FLOAT32_ARRAY), &data->heights);
}

static uint64_t hash_data(const ShapeData *data) {
    return hash_bytes(hash_bytes(0, data->numbers, sizeof data->numbers), data->floats,
                      data->float_count * sizeof(float));
}

static TreadVec3 point_at(const float *floats, size_t index) {
    return tread_vec3(floats[3 * index], floats[3 * index + 1], floats[3 * index + 2]);
}

static TreadVec3 convex_point(const TreadConvex *convex, size_t index) {
    const TreadVec3 point = point_at(convex->points, index);
    return tread_vec3(point.x * convex->scale.x, point.y * convex->scale.y,
                      point.z * convex->scale.z);
}

static void make_cylinder(Shape *shape, double radius, double height) {
    const double wanted = TREAD_PI * sqrt(radius / (2 * CYLINDER_ERROR));
    /* A multiple of four puts a corner on each axis. */
    const uint32_t sides =
        4 * (uint32_t)ceil(fmin(fmax(wanted, MIN_CYLINDER_SIDES), MAX_CYLINDER_SIDES) / 4);
    shape->points = allocate(6 * (size_t)sides, sizeof(float));
    for (size_t i = 0; i < sides; i++) {
        const double angle = 2 * TREAD_PI * (double)i / sides;
        const float x = (float)(radius * cos(angle));
        const float z = (float)(radius * sin(angle));
        const float ends[] = {x, (float)(height / 2), z, x, (float)(-height / 2), z};
        memcpy(shape->points + 6 * i, ends, sizeof ends);
    }
    shape->convex = tread_hull(shape->points, 2 * sides);
}

static void make_convex(Shape *shape, const ShapeData *data) {
    const double *numbers = data->numbers;
    const TreadVec3 vector = {numbers[0], numbers[1], numbers[2]};
    if (data->type == PhysicsServer3D_SHAPE_SPHERE) {
        shape->convex = tread_sphere(numbers[0]);
    } else if (data->type == PhysicsServer3D_SHAPE_BOX) {
        shape->convex = tread_box(tread_scale(vector, 2));
    } else if (data->type == PhysicsServer3D_SHAPE_CAPSULE) {
        shape->convex = tread_capsule(numbers[0], fmax(numbers[1], 2 * numbers[0]));
    } else if (data->type == PhysicsServer3D_SHAPE_CYLINDER) {
        make_cylinder(shape, numbers[0], numbers[1]);
    } else if (data->type == PhysicsServer3D_SHAPE_WORLD_BOUNDARY) {
        shape->convex = tread_box(tread_vec3(BOUNDARY_WIDTH, BOUNDARY_DEPTH, BOUNDARY_WIDTH));
        shape->sample = tread_scale(unit(vector), numbers[3] / tread_length(vector));
        shape->place = (TreadPose){along(shape->sample, unit(vector), -BOUNDARY_DEPTH / 2),
                                   rotation_to(unit(vector))};
        shape->bounds = box_around(shape->sample, BOUNDARY_WIDTH);
        return;
    } else if (data->type == PhysicsServer3D_SHAPE_CONVEX_POLYGON && data->floats != NULL) {
        shape->points = allocate(data->float_count, sizeof(float));
        memcpy(shape->points, data->floats, data->float_count * sizeof(float));
        shape->convex = tread_hull(shape->points, (uint32_t)(data->float_count / 3));
    }
    for (size_t i = 0; i < shape->convex.point_count; i++) {
        const TreadVec3 point = convex_point(&shape->convex, i);
        shape->bounds = box_union(shape->bounds, box_around(point, shape->convex.radius));
        shape->sample = along(shape->sample, point, 1.0 / shape->convex.point_count);
    }
}

static TreadStatus make_mesh(Shape *shape, const ShapeData *data) {
    double largest_area = 0;
    for (size_t i = 0; i + 2 < data->float_count / 3; i += 3) {
        const TreadVec3 a = point_at(data->floats, i);
        const TreadVec3 b = point_at(data->floats, i + 1);
        const TreadVec3 c = point_at(data->floats, i + 2);
        shape->bounds = box_union(box_union(shape->bounds, box_around(a, 0)),
                                  box_union(box_around(b, 0), box_around(c, 0)));
        /* Godot's front faces are clockwise. */
        const TreadVec3 front = tread_cross(tread_sub(c, a), tread_sub(b, a));
        if (tread_length(front) > largest_area) {
            largest_area = tread_length(front);
            shape->sample = along(tread_scale(tread_add(tread_add(a, b), c), 1.0 / 3), unit(front),
                                  SAMPLE_OFFSET);
        }
    }
    const TreadTriangles triangles = {.vertices = data->floats,
                                      .vertex_count = (uint32_t)(data->float_count / 3)};
    return tread_mesh_create(&triangles, NULL, &shape->mesh);
}

static bool is_hole(float height) { return !(fabsf(height) < MAX_HEIGHT); }

static TreadStatus make_height_field(Shape *shape, const ShapeData *data) {
    const size_t columns = (size_t)data->numbers[0];
    const size_t rows = columns > 0 ? data->float_count / columns : 0;
    float *heights = allocate(data->float_count, sizeof *heights);
    bool *holes = allocate(data->float_count, sizeof *holes);
    shape->place.position = tread_vec3((1 - (double)columns) / 2, 0, (1 - (double)rows) / 2);
    for (size_t i = 0; i < rows * columns; i++) {
        const size_t column = i % columns;
        const size_t row = i / columns;
        const float *corner = data->floats + i;
        heights[i] = is_hole(*corner) ? 0 : *corner;
        const TreadVec3 point =
            tread_add(shape->place.position, tread_vec3((double)column, heights[i], (double)row));
        shape->bounds = box_union(shape->bounds, box_around(point, 0));
        if (column + 1 < columns && row + 1 < rows) {
            holes[i - row] = is_hole(corner[0]) || is_hole(corner[1]) || is_hole(corner[columns]) ||
                             is_hole(corner[columns + 1]);
            shape->sample =
                holes[i - row] ? shape->sample : tread_add(point, tread_vec3(0, SAMPLE_OFFSET, 0));
        }
    }
    const TreadHeightField field = {heights, (uint32_t)columns, (uint32_t)rows, holes};
    const TreadStatus status = tread_mesh_create_height_field(&field, NULL, &shape->mesh);
    free(heights);
    free(holes);
    return status;
}

static void make_geometry(Shape *shape, const ShapeData *data, Object *owner) {
    TreadStatus status = {TREAD_OK, 0, ""};
    if (data->type == PhysicsServer3D_SHAPE_CONCAVE_POLYGON && data->floats != NULL) {
        status = make_mesh(shape, data);
    } else if (data->type == PhysicsServer3D_SHAPE_HEIGHTMAP && data->floats != NULL) {
        status = make_height_field(shape, data);
    } else {
        make_convex(shape, data);
    }
    if (status.code != TREAD_OK) {
        log_error(owner, status.message);
    }
}

static void on_changed(void *shape, const void *const *arguments, int64_t count, void *result,
                       GDExtensionCallError *error) {
    (void)arguments;
    (void)count;
    (void)result;
    ((Shape *)shape)->is_stale = true;
    error->error = GDEXTENSION_CALL_OK;
}

Shape *shape_acquire(Map *shapes, Rid rid, Object *resource, Object *owner, uint64_t tick) {
    Shape *shape = map_get(shapes, rid);
    if (shape == NULL || shape->is_stale) {
        shape = allocate(1, sizeof *shape);
        *shape = (Shape){
            .rid = rid, .place.rotation = NO_ROTATION, .bounds = empty_box(), .polled_tick = tick};
        ShapeData data = read_data(rid);
        make_geometry(shape, &data, owner);
        shape->data_hash = resource == NULL ? hash_data(&data) : 0;
        shape->poll_ticks =
            MIN_POLL_TICKS + data.float_count * sizeof(float) / POLLED_BYTES_PER_TICK;
        free_data(&data);
        map_set(shapes, rid, shape);
    }
    if (resource != NULL && shape->resource == 0) {
        shape->resource = object_id(resource);
        shape->listener = callable_new(on_changed, shape);
        Object_connect(resource, "changed", shape->listener, 0);
    }
    shape->users++;
    return shape;
}

void shape_release(Map *shapes, Shape *shape) {
    if (--shape->users > 0) {
        return;
    }
    if (map_get(shapes, shape->rid) == shape) {
        map_remove(shapes, shape->rid);
    }
    Object *resource = object_from_id(shape->resource);
    if (resource != NULL) {
        Object_disconnect(resource, "changed", shape->listener);
    }
    value_free(TYPE(CALLABLE), &shape->listener);
    tread_mesh_destroy(shape->mesh);
    free(shape->points);
    free(shape);
}

bool shape_has_changed(Shape *shape, uint64_t tick) {
    if (!shape->is_stale && shape->resource == 0 &&
        tick - shape->polled_tick >= shape->poll_ticks) {
        ShapeData data = read_data(shape->rid);
        shape->is_stale = hash_data(&data) != shape->data_hash;
        shape->polled_tick = tick;
        free_data(&data);
    }
    return shape->is_stale;
}

static bool is_plain_scale(const Affine *stretch) {
    return stretch->z.z > 0 && fabs(stretch->y.x) <= MAX_SHEAR * stretch->y.y &&
           fabs(stretch->z.x) + fabs(stretch->z.y) <= MAX_SHEAR * stretch->z.z;
}

TreadShape shape_placed(const Shape *shape, const Affine *transform, float **baked) {
    const Affine place = affine_from_pose(shape->place);
    const Affine whole = affine_mul(transform, &place);
    Affine stretch;
    TreadShape placed = {affine_split(&whole, &stretch), shape->convex, shape->mesh, ZERO_VECTOR};
    const TreadVec3 scale = {stretch.x.x, stretch.y.y, stretch.z.z};
    if (shape->mesh != NULL) {
        placed.scale = scale;
        return placed;
    }
    const TreadConvex *convex = &shape->convex;
    if (is_plain_scale(&stretch)) {
        placed.convex.scale = tread_vec3(convex->scale.x * scale.x, convex->scale.y * scale.y,
                                         convex->scale.z * scale.z);
    } else {
        *baked = allocate(3 * (size_t)convex->point_count, sizeof(float));
        for (size_t i = 0; i < convex->point_count; i++) {
            const Vector3 point = to_vector3(affine_vector(&stretch, convex_point(convex, i)));
            memcpy(*baked + 3 * i, &point, sizeof point);
        }
        placed.convex = tread_hull(*baked, convex->point_count);
    }
    /* Godot does not support an uneven scale of a round shape. */
    placed.convex.radius = convex->radius * (scale.x + scale.y + fabs(scale.z)) / 3;
    return placed;
}
