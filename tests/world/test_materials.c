/* Tests meshes that have a material for each triangle, with casts and with every controller. */
#include "support/scene/any_controller.h"

#define TRACK_ID 9U
#define STRIPS 3
#define STRIP_WIDTH 10

static const TreadMaterial ROAD_GRASS_ICE[STRIPS] = {{1, 1, 0}, {2, 0.3, 0.5}, {3, 0.1, 0}};

typedef enum TrackForm { AS_BODIES, AS_TRIANGLES, AS_HEIGHT_FIELD, AS_COMPOUND } TrackForm;

/* A strip is 10 m wide along X, and reaches 100 m along Z each way. */
static void add_strip_body(const AnyController *any, TreadMesh *mesh, int strip) {
    TreadBody body = tread_default_body();
    body.pose.position = xyz(STRIP_WIDTH * strip, 0, -100);
    body.surface = ROAD_GRASS_ICE[strip].surface;
    body.grip = ROAD_GRASS_ICE[strip].grip;
    body.drag = ROAD_GRASS_ICE[strip].drag;
    assert_ok(tread_world_add_mesh(any->world, &body, mesh, xyz(STRIP_WIDTH, 1, 200), NULL));
}

static TreadMesh *make_track(TrackForm form) {
    static const float heights[2 * (STRIPS + 1)] = {0};
    static const float points[] = {0, 0, 0, 1, 0, 0, 2, 0, 0, 3, 0, 0,
                                   0, 0, 1, 1, 0, 1, 2, 0, 1, 3, 0, 1};
    static const uint16_t indices[] = {2, 6, 3, 0, 4, 1, 1, 5, 2, 1, 4, 5, 3, 6, 7, 2, 5, 6};
    TreadMesh *mesh = NULL;
    if (form == AS_BODIES) {
        assert_ok(
            tread_mesh_create_height_field(&(TreadHeightField){heights, 2, 2, NULL}, NULL, &mesh));
    } else if (form == AS_HEIGHT_FIELD) {
        assert_ok(tread_mesh_create_height_field_with_materials(
            &(TreadHeightField){heights, STRIPS + 1, 2, NULL},
            (TreadMaterials){ROAD_GRASS_ICE, STRIPS, (uint8_t[]){0, 1, 2}}, NULL, &mesh));
    } else {
        assert_ok(tread_mesh_create_with_materials(
            &(TreadTriangles){points, 8, .indices16 = indices, .index_count = COUNT_OF(indices)},
            (TreadMaterials){ROAD_GRASS_ICE, STRIPS, (uint8_t[]){2, 0, 1, 0, 2, 1}}, NULL, &mesh));
    }
    return mesh;
}

static void add_track(const AnyController *any, TreadMesh *mesh, TrackForm form) {
    TreadBody body = tread_default_body();
    body.id = TRACK_ID;
    body.grip = 50; /* No triangle may use the body's own material. */
    const TreadShape shape = {pose_at(xyz(0, 0, -100)), .mesh = mesh,
                              .scale = {STRIP_WIDTH, 1, 200}};
    if (form == AS_BODIES) {
        for (int strip = 0; strip < STRIPS; strip++) {
            add_strip_body(any, mesh, strip);
        }
    } else if (form == AS_COMPOUND) {
        assert_ok(tread_world_add_compound(any->world, &body, &shape, 1, NULL));
    } else {
        body.pose = shape.pose;
        assert_ok(tread_world_add_mesh(any->world, &body, mesh, shape.scale, NULL));
    }
}

static const TreadContact *ground_of(const AnyController *any) {
    const AnyState *state = &any->state;
    const TreadContact *grounds[] = {&state->walker.mover.ground, &state->hover.ground,
                                     &state->rig.mover.ground, &state->car.ground};
    return grounds[any->type];
}

/* Returns how far a controller goes along a strip in one second. */
static double distance_on(ControllerType type, TrackForm form, int strip) {
    AnyController any = any_open(type);
    TreadMesh *mesh = make_track(form);
    add_track(&any, mesh, form);
    assert_ok(any_spawn(&any, 1, xyz(STRIP_WIDTH * (strip + 0.5), 0, 0)));
    any.command.forward = 1;
    any_run(&any, 60);
    assert_int_equal(ground_of(&any)->surface, ROAD_GRASS_ICE[strip].surface);
    any_close(&any);
    tread_mesh_destroy(mesh);
    return -any.feet.z;
}

TEST(every_controller_moves_on_a_material_as_on_a_body_of_that_material) {
    EACH_CONTROLLER(type) {
        double expected[STRIPS];
        for (int strip = 0; strip < STRIPS; strip++) {
            expected[strip] = distance_on(*type, AS_BODIES, strip);
            EACH(TrackForm, form, AS_TRIANGLES, AS_HEIGHT_FIELD, AS_COMPOUND) {
                describe_case("controller %d, form %d, strip %d", *type, *form, strip);
                assert_near(distance_on(*type, *form, strip), expected[strip], 1e-4);
            }
        }
        assert_that(*type == AN_XR_RIG || (expected[2] < expected[1] && expected[1] < expected[0]));
    }
}

TEST(a_walker_takes_each_material_as_it_crosses_one_mesh) {
    AnyController any = any_open(A_WALKER);
    TreadMesh *mesh = make_track(AS_TRIANGLES);
    add_track(&any, mesh, AS_TRIANGLES);
    assert_ok(any_spawn(&any, 1, xyz(1, 0, 0)));
    any.command.right = 1;
    while (any.feet.x < 28) {
        any_run(&any, 1);
        assert_that(any.grounded);
        if (fabs(remainder(any.feet.x, STRIP_WIDTH)) > 0.01) {
            const TreadMaterial *material = &ROAD_GRASS_ICE[(int)(any.feet.x / STRIP_WIDTH)];
            assert_int_equal(ground_of(&any)->surface, material->surface);
            assert_near(any.state.walker.mover.ground_grip, material->grip, 1e-6);
        }
    }
    any_close(&any);
    tread_mesh_destroy(mesh);
}

TEST(a_cast_returns_the_material_of_the_triangle_that_it_hits) {
    enum { TRIANGLES = 1000, MATERIALS = 256 };
    static float corners[TRIANGLES][9];
    static uint8_t indices[TRIANGLES];
    static TreadMaterial table[MATERIALS];
    Random random = {5};
    for (int i = 0; i < TRIANGLES; i++) {
        const float x = (float)i;
        memcpy(corners[i], (float[]){x, 0, 0, x, 0, 1, x + 1, 0, 0}, sizeof corners[i]);
        indices[i] = (uint8_t)(1 + random_below(&random, MATERIALS - 1));
        table[i % MATERIALS] = (TreadMaterial){1000U + (unsigned)i % MATERIALS, 1, 0};
    }
    AnyController any = any_open(A_WALKER);
    TreadMesh *mesh = NULL;
    assert_ok(tread_mesh_create_with_materials(
        &(TreadTriangles){.vertices = corners, .vertex_count = 3 * TRIANGLES},
        (TreadMaterials){table, MATERIALS, indices}, NULL, &mesh));
    TreadBody body = tread_default_body();
    assert_ok(tread_world_add_mesh(any.world, &body, mesh, xyz(-2, 1, 1), &body.id));
    for (int i = 0; i < TRIANGLES; i++) {
        TreadHit hit;
        assert_ok(tread_cast_ray(any.query, xyz(-2 * i - 0.5, 1, 0.25), xyz(0, -2, 0),
                                 tread_default_filter(), &hit));
        assert_int_equal(hit.surface, 1000U + indices[i]);
    }
    const TreadConvex ball = tread_sphere(9);
    uint32_t count = 0;
    assert_ok(tread_overlap(any.query, &ball, pose_at(xyz(-50, 0, 0)), tread_default_filter(), NULL,
                            0, &count));
    assert_int_equal(count, 1);
    any_close(&any);
    tread_mesh_destroy(mesh);
}

static TreadStatus create_square(TreadMaterials materials, const TreadAllocator *allocator,
                                 bool is_height_field) {
    static const float zeros[18] = {0};
    TreadMesh *mesh = NULL;
    const TreadStatus status =
        is_height_field ? tread_mesh_create_height_field_with_materials(
                              &(TreadHeightField){zeros, 3, 2, NULL}, materials, allocator, &mesh)
                        : tread_mesh_create_with_materials(
                              &(TreadTriangles){.vertices = zeros, .vertex_count = 6}, materials,
                              allocator, &mesh);
    tread_mesh_destroy(mesh);
    return status;
}

TEST(names_what_is_wrong_with_the_materials) {
    static const uint8_t indices[] = {0, 1};
    typedef struct Case {
        TreadMaterials materials;
        TreadCode code;
        const char *words;
    } Case;
    EACH(bool, is_height_field, false, true)
        EACH(Case, bad, {{ROAD_GRASS_ICE, 1, indices}, TREAD_BAD_GEOMETRY, "index"},
             {{ROAD_GRASS_ICE, 257, indices}, TREAD_BAD_VALUE, "256"},
             {{ROAD_GRASS_ICE, 2, NULL}, TREAD_NULL_ARGUMENT, "indices"},
             {{NULL, 2, indices}, TREAD_NULL_ARGUMENT, "table"},
             {{(TreadMaterial[]){{0, 1, 0}, {1, NAN, 0}}, 2, indices}, TREAD_BAD_GEOMETRY, "grip"},
             {{(TreadMaterial[]){{0, 1, 0}, {0, 2, 0}}, 2, indices}, TREAD_BAD_GEOMETRY, "ids"}) {
            assert_fails(create_square(bad->materials, NULL, *is_height_field), bad->code,
                         bad->words);
        }
}

TEST(materials_leak_nothing_whichever_allocation_fails) {
    EACH(bool, is_height_field, false, true) {
        TreadCode code = TREAD_NO_MEMORY;
        for (size_t refused = 1; code == TREAD_NO_MEMORY; refused++) {
            AllocationCounter counter = {.refuse_at = refused};
            const TreadAllocator allocator = counting_allocator(&counter);
            const TreadMaterials materials = {ROAD_GRASS_ICE, STRIPS, (uint8_t[]){2, 0}};
            code = create_square(materials, &allocator, *is_height_field).code;
            assert_int_equal(counter.bytes, 0);
        }
        assert_int_equal(code, TREAD_OK);
    }
}
