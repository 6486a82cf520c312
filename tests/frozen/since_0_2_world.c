/* Uses the compound bodies, the materials and the climbable bodies that release 0.2.0 added. */
#include "frozen.h"
#include "types.h"

#include <tread/level.h>

FIELD(TreadBody, is_climbable, bool);
FIELD(TreadHints, is_climbable, bool);
FIELD(TreadPart, is_climbable, bool);
FIELD(TreadPart, triangle_surfaces, const uint8_t *);

FIELD(TreadShape, pose, TreadPose);
FIELD(TreadShape, convex, TreadConvex);
FIELD(TreadShape, mesh, const TreadMesh *);
FIELD(TreadShape, scale, TreadVec3);

FIELD(TreadMaterial, surface, uint32_t);
FIELD(TreadMaterial, grip, double);
FIELD(TreadMaterial, drag, double);

FIELD(TreadMaterials, table, const TreadMaterial *);
FIELD(TreadMaterials, count, uint32_t);
FIELD(TreadMaterials, indices, const uint8_t *);

FUNCTION(tread_mesh_create_height_field_with_materials,
         TreadStatus (*)(const TreadHeightField *field, TreadMaterials materials,
                         const TreadAllocator *allocator, TreadMesh **mesh));

FROZEN_TEST(a_compound_has_one_id_and_its_mesh_has_materials) {
    static const float corners[] = {0, 0, 0, 0, 0, 2, 2, 0, 0};
    const TreadMaterial table[] = {{1, 1, 0}, {7, 0.1, 0}};
    Fixture fixture = open_fixture();
    TreadMesh *mesh;
    OK(tread_mesh_create_with_materials(&(TreadTriangles){.vertices = corners, .vertex_count = 3},
                                        (TreadMaterials){table, 2, (uint8_t[]){1}}, NULL, &mesh));
    const TreadShape shapes[] = {
        {.pose = {{0, 2, 0}, {0, 0, 0, 1}}, .mesh = mesh, .scale = {1, 1, 1}},
        {.pose = {{5, 2, 0}, {0, 0, 0, 1}}, .convex = tread_sphere(1)}};
    TreadBody body = tread_default_body();
    OK(tread_world_add_compound(fixture.world, &body, shapes, 2, &body.id));
    const TreadVec3 down = {0, -9, 0};
    TreadHit hit;
    OK(tread_cast_ray(fixture.query, tread_vec3(0.5, 5, 0.5), down, tread_default_filter(), &hit));
    EXPECT(hit.body == body.id && hit.surface == 7);
    OK(tread_cast_ray(fixture.query, tread_vec3(5, 5, 0), down, tread_default_filter(), &hit));
    EXPECT(hit.body == body.id && hit.surface == 0);
    close_fixture(&fixture);
    tread_mesh_destroy(mesh);
}

FROZEN_TEST(a_part_has_bounds) {
    static const float corners[] = {0, 0, 0, 0, 0, 2, 3, 0, 0};
    TreadPart part = {.position = {1, 1, 1}, .corners = corners};
    EXPECT(tread_part_bounds(&part).min.x == 1 && tread_part_bounds(&part).max.x == 1);
    part.triangle_count = 1;
    EXPECT(tread_part_bounds(&part).min.x == 1 && tread_part_bounds(&part).max.x == 4);
}

FROZEN_TEST(a_name_marks_a_solid_and_its_children_as_climbable) {
    const TreadHints cliff = tread_name_hints("Cliff-climb.001", NULL);
    EXPECT(cliff.is_climbable && cliff.role == TREAD_ROLE_SOLID);
    EXPECT(tread_name_hints("Hold", &cliff).is_climbable);
    EXPECT(!tread_name_hints("Cliff", NULL).is_climbable);
}
