/* Runs every FROZEN_TEST in this folder, and holds the fixture that the tests share. */
#include "frozen.h"

static const FrozenTest *tests;

void add_frozen_test(FrozenTest *test) {
    test->next = tests;
    tests = test;
}

void expect(bool holds, const char *condition, const char *file, int line) {
    if (!holds) {
        fprintf(stderr, "%s:%d: expected %s\n", file, line, condition);
        exit(1);
    }
}

Fixture open_fixture(void) {
    static const float corners[] = {-100, 0, -100, 100, 0, -100, 100, 0, 100, -100, 0, 100};
    static const uint16_t indices[] = {0, 1, 2, 0, 2, 3};
    const TreadTriangles triangles = {
        .vertices = corners, .vertex_count = 4, .indices16 = indices, .index_count = 6};
    const TreadConvex wall = tread_box(tread_vec3(200, 6, 2));
    TreadBody body = tread_default_body();
    Fixture fixture;
    OK(tread_mesh_create(&triangles, NULL, &fixture.mesh));
    OK(tread_world_create(NULL, &fixture.world));
    body.id = FLOOR_ID;
    OK(tread_world_add_mesh(fixture.world, &body, fixture.mesh, tread_vec3(1, 1, 1), NULL));
    body.id = WALL_ID;
    body.pose = pose_at(0, 3, -11);
    OK(tread_world_add_convex(fixture.world, &body, &wall, NULL));
    OK(tread_query_create(tread_world_scene(fixture.world), NULL, &fixture.query));
    return fixture;
}

void close_fixture(Fixture *fixture) {
    tread_query_destroy(fixture->query);
    tread_world_destroy(fixture->world);
    tread_mesh_destroy(fixture->mesh);
}

FROZEN_TEST(use_vectors) {
    const TreadVec3 x = tread_vec3(1, 0, 0);
    const TreadVec3 y = tread_vec3(0, 1, 0);
    const TreadQuat left = {0, sin(45 * TREAD_DEGREES), 0, cos(TREAD_PI / 4)};
    NEAR(tread_length(tread_sub(tread_add(x, tread_scale(y, 4)), tread_scale(x, 4))), 5, 1e-12);
    NEAR(tread_dot(tread_cross(x, y), tread_vec3(0, 0, 1)), 1, 0);
    NEAR(tread_rotate(tread_quat_mul(left, left), x).x, -1, 1e-12);
    NEAR(tread_pose_mul((TreadPose){y, left}, pose_at(1, 0, 0)).position.z, -1, 1e-12);
}

int main(void) {
    EXPECT(tests != NULL);
    for (const FrozenTest *test = tests; test != NULL; test = test->next) {
        test->run();
    }
    return 0;
}
