#include "backend.h"
#include "box3d/convert.h"

#include <map>
#include <numeric>
#include <tread/box3d.h>
#include <vector>

namespace {

constexpr int SUB_STEPS = 4;

/* More than this would pass Box3D's limit on a hull's edges. */
constexpr int MOST_HULL_POINTS = 40;

std::vector<b3Vec3> points_of(const Solid &solid) {
    std::vector<b3Vec3> points;
    for (size_t i = 0; i < 3 * size_t{solid.point_count}; i += 3) {
        points.push_back({solid.points[i], solid.points[i + 1], solid.points[i + 2]});
    }
    return points;
}

class Box3dPhysics final : public Physics {
public:
    explicit Box3dPhysics(TreadVec3 gravity) {
        b3WorldDef definition = b3DefaultWorldDef();
        definition.gravity = to_box3d(gravity);
        world = b3CreateWorld(&definition);
        tread_box3d_wrap(world, nullptr, &wrapped);
    }

    Box3dPhysics(const Box3dPhysics &) = delete;
    Box3dPhysics &operator=(const Box3dPhysics &) = delete;

    ~Box3dPhysics() override {
        tread_engine_destroy(wrapped);
        b3DestroyWorld(world);
        for (b3MeshData *mesh : meshes) {
            b3DestroyMesh(mesh);
        }
    }

    TreadEngine *engine() const override { return wrapped; }

    TreadBodyId add(const Solid &solid) override {
        const b3BodyType fixed = solid.is_driven ? b3_kinematicBody : b3_staticBody;
        b3BodyDef definition = b3DefaultBodyDef();
        definition.type = solid.mass > 0 ? b3_dynamicBody : fixed;
        definition.position = to_box3d_position(solid.pose.position);
        definition.rotation = to_box3d_rotation(solid.pose.rotation);
        definition.enableSleep = solid.form != FORM_CAPSULE && !solid.is_driven;
        const b3BodyId body = b3CreateBody(world, &definition);
        const b3ShapeId shape = add_shape(body, solid);
        if (shape.index1 == 0) {
            b3DestroyBody(body);
            return TREAD_NO_BODY;
        }
        if (solid.mass > 0) {
            b3Shape_SetDensity(
                shape, b3Shape_GetDensity(shape) * float(solid.mass) / b3Body_GetMass(body), true);
        }
        bodies[tread_box3d_id(body)] = body;
        return tread_box3d_id(body);
    }

    void put(TreadBodyId id, const TreadPose &pose, TreadVec3 velocity) override {
        b3Body_SetTransform(bodies.at(id), to_box3d_position(pose.position),
                            to_box3d_rotation(pose.rotation));
        b3Body_SetLinearVelocity(bodies.at(id), to_box3d(velocity));
        b3Body_SetAwake(bodies.at(id), true);
    }

    void drive(TreadBodyId id, const TreadPose &pose, float dt) override {
        b3Body_SetTargetTransform(
            bodies.at(id), {to_box3d_position(pose.position), to_box3d_rotation(pose.rotation)}, dt,
            true);
    }

    void step(float dt) override { b3World_Step(world, dt, SUB_STEPS); }

private:
    b3ShapeId add_shape(b3BodyId body, const Solid &solid) {
        b3ShapeDef shape = b3DefaultShapeDef();
        shape.baseMaterial.friction = solid.form == FORM_CAPSULE ? 0 : float(PHYSICS_FRICTION);
        if (solid.form == FORM_CAPSULE) {
            const b3Capsule capsule = to_box3d_capsule(solid.radius, solid.height);
            return b3CreateCapsuleShape(body, &shape, &capsule);
        }
        std::vector<b3Vec3> points = points_of(solid);
        if (solid.form == FORM_MESH) {
            const b3MeshData *mesh = make_mesh(points);
            return mesh != nullptr ? b3CreateMeshShape(body, &shape, mesh, {1, 1, 1}) : b3ShapeId{};
        }
        b3HullData *hull =
            b3CreateHull(points.data(), static_cast<int>(points.size()), MOST_HULL_POINTS);
        if (hull == nullptr) {
            return {};
        }
        const b3ShapeId made = b3CreateHullShape(body, &shape, hull);
        b3DestroyHull(hull);
        return made;
    }

    const b3MeshData *make_mesh(std::vector<b3Vec3> &points) {
        std::vector<int32_t> indices(points.size());
        std::iota(indices.begin(), indices.end(), 0);
        b3MeshDef definition{};
        definition.vertices = points.data();
        definition.indices = indices.data();
        definition.vertexCount = static_cast<int>(points.size());
        definition.triangleCount = definition.vertexCount / 3;
        definition.weldTolerance = 1e-6F;
        definition.weldVertices = definition.identifyEdges = true;
        b3MeshData *mesh = b3CreateMesh(&definition, nullptr, 0);
        if (mesh != nullptr) {
            meshes.push_back(mesh);
        }
        return mesh;
    }

    b3WorldId world{};
    std::vector<b3MeshData *> meshes;
    std::map<TreadBodyId, b3BodyId> bodies;
    TreadEngine *wrapped = nullptr;
};

} // namespace

Physics *make_box3d_physics(TreadVec3 gravity) { return new Box3dPhysics(gravity); }
