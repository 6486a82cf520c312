/* Tests a game's own Box3D world: its filters, its sensors and its materials. */
#include "game.h"

#include <array>
#include <box3d/box3d.h>
#include <tread/box3d.h>
#include <vector>

namespace {

constexpr uint64_t ALL = UINT64_MAX;
constexpr uint64_t PLAYER = 1;
constexpr uint64_t TEAM = uint64_t{1} << 40U;

const b3CompoundData *compound_of(b3ShapeId shape) {
    return static_cast<const b3CompoundData *>(b3Shape_GetUserData(shape));
}

b3ShapeDef filtered(uint64_t category, uint64_t mask, int group = 0) {
    b3ShapeDef shape = b3DefaultShapeDef();
    shape.filter = {category, mask, group};
    return shape;
}

struct World {
    World() {
        b3WorldDef definition = b3DefaultWorldDef();
        definition.gravity = {0, -9.8F, 0};
        id = b3CreateWorld(&definition);
    }

    World(const World &) = delete;
    World &operator=(const World &) = delete;
    ~World() { b3DestroyWorld(id); }

    b3BodyId add_body(b3Pos position, b3BodyType type = b3_staticBody) const {
        b3BodyDef body = b3DefaultBodyDef();
        body.position = position;
        body.type = type;
        return b3CreateBody(id, &body);
    }

    b3ShapeId add_box(b3Pos position, const b3BoxHull &box, const b3ShapeDef &shape) const {
        return b3CreateHullShape(add_body(position), &shape, &box.base);
    }

    void add_floor() const { add_box({0, -1, 0}, b3MakeBoxHull(90, 1, 90), b3DefaultShapeDef()); }

    b3ShapeId add_wall(float x, const b3ShapeDef &shape) const {
        return add_box({x, 2, WALL_Z}, b3MakeBoxHull(4, 2, 0.5F), shape);
    }

    static TreadBodyId make_hover(b3BodyId body, b3ShapeDef shape) {
        const b3Capsule capsule{{0, -0.3F, 0}, {0, 0.3F, 0}, 0.4F};
        shape.density = 123;
        b3CreateCapsuleShape(body, &shape, &capsule);
        return tread_box3d_id(body);
    }

    TreadBodyId add_hover(float x, float z, const b3ShapeDef &shape) const {
        return make_hover(add_body({x, 1.1F, z}, b3_dynamicBody), shape);
    }

    Game wrap() const {
        TreadEngine *engine = nullptr;
        CHECK_OK(tread_box3d_wrap(id, compound_of, &engine));
        return {engine, [this] { b3World_Step(id, float(DT), 4); }};
    }

    b3WorldId id{};
};

void categories_and_masks_filter_walls() {
    const World world;
    world.add_floor();
    world.add_wall(0, b3DefaultShapeDef());
    world.add_wall(10, filtered(ALL, 0));
    world.add_wall(20, filtered(2, TEAM));
    Game game = world.wrap();
    CHECK(!game.walker_passes_wall(0) && game.walker_passes_wall(10) &&
          !game.walker_passes_wall(20));
    CHECK_OK(tread_engine_set_filter(game.engine, PLAYER, ALL));
    CHECK(!game.walker_passes_wall(0) && game.walker_passes_wall(20));
    CHECK_OK(tread_engine_set_filter(game.engine, TEAM, ALL ^ 2U));
    CHECK(game.walker_passes_wall(20));
}

void a_hover_has_its_own_bodys_filter() {
    const World world;
    world.add_floor();
    world.add_wall(0, filtered(ALL, TEAM));
    world.add_wall(10, filtered(ALL, ALL, -1));
    Game game = world.wrap();
    CHECK(game.run_hover(world.add_hover(10, 0, filtered(ALL, ALL, -1)), 1).z < WALL_Z);
    CHECK(game.run_hover(world.add_hover(-2, 0, filtered(PLAYER, ALL)), 1).z < WALL_Z);
    CHECK(game.run_hover(world.add_hover(2, 0, filtered(TEAM, ALL)), 1).z > WALL_Z);
}

void a_hover_may_have_a_sensor_shape() {
    const World world;
    world.add_floor();
    Game game = world.wrap();
    b3ShapeDef sensor = filtered(TEAM, TEAM);
    sensor.isSensor = true;
    sensor.density = 0;
    const b3Sphere reach{{0, 0, 0}, 2};
    const b3BodyId body = world.add_body({0, 1.1F, 0}, b3_dynamicBody);
    b3CreateSphereShape(body, &sensor, &reach);
    CHECK(game.run_hover(World::make_hover(body, b3DefaultShapeDef()), 1).z < -6);
    CHECK((game.events & TREAD_EVENT_ENTER) == 0);
}

void a_sensor_detects_a_published_walker() {
    const World world;
    world.add_floor();
    b3ShapeDef shape = filtered(ALL, PLAYER);
    shape.isSensor = shape.enableSensorEvents = true;
    const b3ShapeId trigger = world.add_wall(0, shape);
    Game game = world.wrap();
    const auto sensed = [&] {
        b3ShapeId visitor;
        return b3Shape_GetSensorData(trigger, &visitor, 1) > 0
                   ? tread_box3d_id(b3Shape_GetBody(visitor))
                   : TREAD_NO_BODY;
    };
    check_trigger(game, sensed);
    CHECK_OK(tread_engine_set_filter(game.engine, TEAM, ALL));
    game.walk(0, 2);
    CHECK(sensed() == TREAD_NO_BODY && (game.events & TREAD_EVENT_LEAVE) != 0);
}

/* Material i has the id 10 + i. The second is a conveyor belt toward -Z. */
std::array<b3SurfaceMaterial, 3> make_materials() {
    std::array<b3SurfaceMaterial, 3> materials{};
    for (size_t i = 0; i < materials.size(); i++) {
        materials[i] = b3DefaultSurfaceMaterial();
        materials[i].userMaterialId = 10 + i;
    }
    materials[1].tangentVelocity = {0, 0, -2};
    return materials;
}

/* Makes three strips along Z, each 10 m wide, from x = 0. Strip i has material i. */
b3MeshData *make_strips() {
    std::vector<b3Vec3> corners;
    std::vector<int32_t> indices;
    std::vector<uint8_t> materials;
    for (uint8_t strip = 0; strip < 3; strip++) {
        const float x = 10 * float(strip);
        corners.insert(corners.end(), {{x, 0, 0}, {x, 0, 40}, {x + 10, 0, 40}, {x + 10, 0, 0}});
        for (const int corner : {0, 1, 2, 0, 2, 3}) {
            indices.push_back(4 * strip + corner);
        }
        materials.insert(materials.end(), 2, strip);
    }
    b3MeshDef mesh{};
    mesh.vertices = corners.data();
    mesh.indices = indices.data();
    mesh.materialIndices = materials.data();
    mesh.vertexCount = int(corners.size());
    mesh.triangleCount = int(materials.size());
    return b3CreateMesh(&mesh, nullptr, 0);
}

b3HeightFieldData *make_field_of_strips() {
    std::array<float, 8> heights{};
    std::array<uint8_t, 3> materials{0, 1, 2};
    b3HeightFieldDef field{};
    field.heights = heights.data();
    field.materialIndices = materials.data();
    field.scale = {10, 1, 40};
    field.countX = 4;
    field.countZ = 2;
    field.globalMaximumHeight = 1;
    return b3CreateHeightField(&field);
}

void make_last_strip_ice(void * /*context*/, TreadBody *body) {
    body->grip = body->surface == 12 ? 0.1 : 1;
}

/* The strips start at (100, 0, -20). */
void check_strips(const World &world) {
    Game game = world.wrap();
    tread_engine_describe(game.engine, make_last_strip_ice, nullptr);
    for (uint32_t strip = 0; strip < 3; strip++) {
        for (const double x : {0.01, 5.0, 9.99}) {
            CHECK(game.ray_down(100 + 10 * strip + x, 0).surface == 10 + strip);
        }
        const auto x = float(105 + 10 * strip);
        game.spawn_walker({x, 0, 0});
        game.walk(0, 60);
        CHECK(game.walker.mover.ground.surface == 10 + strip);
        CHECK(fabs(game.walker.mover.position.z - (strip == 1 ? -2 : 0)) < 0.05);
        game.walk(1, 12);
        CHECK((game.walker.mover.velocity.z > -2) == (strip == 2));
        CHECK((game.run_hover(world.add_hover(x, 10, b3DefaultShapeDef()), 0).z < 8) ==
              (strip == 1));
    }
}

void each_triangle_has_its_own_material() {
    std::array<b3SurfaceMaterial, 3> materials = make_materials();
    b3ShapeDef shape = b3DefaultShapeDef();
    shape.materials = materials.data();
    shape.materialCount = int(materials.size());
    b3MeshData *mesh = make_strips();
    b3HeightFieldData *field = make_field_of_strips();
    const World other; /* The worlds below are then not Box3D's first. */
    for (const b3BodyType type : {b3_staticBody, b3_kinematicBody}) {
        const World world;
        b3CreateMeshShape(world.add_body({100, 0, -20}, type), &shape, mesh, {1, 1, 1});
        check_strips(world);
    }
    {
        const World world;
        b3CreateHeightFieldShape(world.add_body({100, 0, -20}), &shape, field);
        check_strips(world);
    }
    b3DestroyHeightField(field);
    b3DestroyMesh(mesh);
}

/* The hull's material comes first in the compound, so the mesh's indices are not the compound's. */
void each_child_of_a_compound_has_its_own_materials() {
    const std::array<b3SurfaceMaterial, 3> materials = make_materials();
    b3MeshData *mesh = make_strips();
    const b3BoxHull box = b3MakeBoxHull(1, 1, 1);
    b3CompoundHullDef hull{&box.base, {{-50, 0, 0}, b3Quat_identity}, b3DefaultSurfaceMaterial()};
    hull.material.userMaterialId = 99;
    b3CompoundMeshDef strips{mesh, {{0, 0, -20}, b3Quat_identity}, {1, 1, 1}, materials.data(), 3};
    b3CompoundDef parts{};
    parts.hulls = &hull;
    parts.meshes = &strips;
    parts.hullCount = parts.meshCount = 1;
    b3CompoundData *compound = b3CreateCompound(&parts);
    {
        const World world;
        b3ShapeDef shape = b3DefaultShapeDef();
        shape.userData = compound;
        b3CreateBakedCompoundShape(world.add_body({100, 0, 0}), &shape, compound);
        CHECK(world.wrap().ray_down(50, 0).surface == 99);
        check_strips(world);
    }
    b3DestroyCompound(compound);
    b3DestroyMesh(mesh);
}

} // namespace

int main() {
    categories_and_masks_filter_walls();
    a_hover_has_its_own_bodys_filter();
    a_hover_may_have_a_sensor_shape();
    a_sensor_detects_a_published_walker();
    each_triangle_has_its_own_material();
    each_child_of_a_compound_has_its_own_materials();
}
