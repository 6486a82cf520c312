#include "mirror/finder.h"

/* Resizing the box is slow, so its half sizes are multiples of this many metres. */
#define SIZE_STEP 0.5

/* Radius of the sphere that looks for a shape, in m. */
#define PROBE_RADIUS 0.1

static void set_shape_data(Rid shape, Type type, const void *value) {
    Variant data = variant_new(type, value);
    PhysicsServer3D_shape_set_data(shape, data);
    variant_free(&data);
    /* Threaded physics queues the change, and a getter makes it catch up. */
    PhysicsServer3D_shape_get_type(shape);
}

static Object *new_query(Rid shape) {
    Object *query = object_new("PhysicsShapeQueryParameters3D");
    PhysicsShapeQueryParameters3D_set_shape_rid(query, shape);
    return query;
}

void finder_init(Finder *finder, Rid space) {
    *finder = (Finder){.space = space,
                       .box = PhysicsServer3D_box_shape_create(),
                       .sphere = PhysicsServer3D_sphere_shape_create()};
    set_shape_data(finder->sphere, TYPE(FLOAT), &(double){PROBE_RADIUS});
    finder->box_query = new_query(finder->box);
    finder->sphere_query = new_query(finder->sphere);
}

void finder_free(Finder *finder) {
    object_release(finder->box_query);
    object_release(finder->sphere_query);
    PhysicsServer3D_free_rid(finder->box);
    PhysicsServer3D_free_rid(finder->sphere);
}

void finder_exclude(Finder *finder, Array bodies) {
    PhysicsShapeQueryParameters3D_set_exclude(finder->box_query, bodies);
}

static Array intersect(const Finder *finder, Object *query, TreadVec3 centre) {
    Object *state = PhysicsServer3D_space_get_direct_state(finder->space);
    if (state == NULL) {
        return array_new();
    }
    const Transform3D transform = {{{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}}, to_vector3(centre)};
    PhysicsShapeQueryParameters3D_set_transform(query, transform);
    return PhysicsDirectSpaceState3D_intersect_shape(state, query, MAX_FOUND);
}

static Rid body_of(const Variant *hit) {
    Rid body = 0;
    take_value(dictionary_value(hit, "rid"), TYPE(RID), &body);
    return body;
}

static double rounded_half(double size) { return ceil(size / (2 * SIZE_STEP)) * SIZE_STEP; }

void finder_find(Finder *finder, TreadBox *box, Found *found) {
    const TreadVec3 size = tread_sub(box->max, box->min);
    const TreadVec3 centre = along(box->min, size, 0.5);
    const TreadVec3 half = {rounded_half(size.x), rounded_half(size.y), rounded_half(size.z)};
    if (!vector3_equals(to_vector3(half), finder->half_size)) {
        finder->half_size = to_vector3(half);
        set_shape_data(finder->box, TYPE(VECTOR3), &finder->half_size);
    }
    *box = (TreadBox){tread_sub(centre, half), tread_add(centre, half)};
    Array hits = intersect(finder, finder->box_query, centre);
    found->count = (size_t)Array_size(&hits);
    for (size_t i = 0; i < found->count; i++) {
        found->bodies[i] = body_of(array_item(&hits, (int64_t)i));
    }
    value_free(TYPE(ARRAY), &hits);
}

bool finder_may_touch(Finder *finder, Rid body, int64_t shape_index, TreadVec3 point) {
    Array hits = intersect(finder, finder->sphere_query, point);
    const int64_t count = Array_size(&hits);
    bool may_touch = count == MAX_FOUND;
    for (int64_t i = 0; i < count && !may_touch; i++) {
        const Variant *hit = array_item(&hits, i);
        may_touch = body_of(hit) == body &&
                    (int64_t)take_number(dictionary_value(hit, "shape")) == shape_index;
    }
    value_free(TYPE(ARRAY), &hits);
    return may_touch;
}
