/* Jolt's CharacterVirtual with ExtendedUpdate, which gives it stairs and keeps it on the floor. */
#include "bench.h"

#include "jolt_system.h"

#include <Jolt/Physics/Character/CharacterVirtual.h>
#include <Jolt/Physics/Collision/Shape/CapsuleShape.h>
#include <Jolt/Physics/Collision/Shape/MeshShape.h>

#include <stdexcept>

namespace {

JPH::Ref<JPH::Shape> mesh_of(const Level &level) {
    JPH::VertexList vertices;
    JPH::IndexedTriangleList triangles;
    for (size_t i = 0; i < level.vertices.size(); i += 3) {
        vertices.emplace_back(level.vertices[i], level.vertices[i + 1], level.vertices[i + 2]);
    }
    for (size_t i = 0; i < level.indices.size(); i += 3) {
        triangles.emplace_back(level.indices[i], level.indices[i + 1], level.indices[i + 2]);
    }
    const JPH::Shape::ShapeResult result = JPH::MeshShapeSettings(vertices, triangles).Create();
    if (result.HasError()) {
        throw std::runtime_error(result.GetError().c_str());
    }
    return result.Get();
}

class JoltEngine final : public Engine {
public:
    JoltEngine(const Level &level, Crowd crowd) : characters(crowd.bodies) {
        system.Init(1, 0, 1, 1, layers, layer_filter, pair_filter);
        const JPH::BodyCreationSettings ground(mesh_of(level), JPH::RVec3::sZero(),
                                               JPH::Quat::sIdentity(), JPH::EMotionType::Static, 0);
        system.GetBodyInterface().CreateAndAddBody(ground, JPH::EActivation::DontActivate);
        system.OptimizeBroadPhase();
        /* The padding is part of the capsule's size, as the skin is of Tread's. */
        const float radius = RADIUS - settings.mCharacterPadding;
        settings.mShape = new JPH::CapsuleShape(HEIGHT / 2 - RADIUS, radius);
        settings.mShapeOffset = JPH::Vec3(0, HEIGHT / 2 - settings.mCharacterPadding, 0);
        settings.mMaxSlopeAngle = MAX_SLOPE;
        settings.mSupportingVolume = JPH::Plane(JPH::Vec3::sAxisY(), -RADIUS);
        update.mWalkStairsStepUp = JPH::Vec3(0, STEP_HEIGHT, 0);
        update.mStickToFloorStepDown = JPH::Vec3(0, -STEP_HEIGHT, 0);
    }

    void place(size_t body, TreadVec3 feet) override {
        const JPH::RVec3 position(static_cast<JPH::Real>(feet.x), static_cast<JPH::Real>(feet.y),
                                  static_cast<JPH::Real>(feet.z));
        characters[body] =
            new JPH::CharacterVirtual(&settings, position, JPH::Quat::sIdentity(), &system);
    }

    TreadVec3 step(size_t body, const Input &input) override {
        JPH::CharacterVirtual &character = *characters[body];
        float vertical_speed = character.GetLinearVelocity().GetY();
        if (character.GetGroundState() == JPH::CharacterBase::EGroundState::OnGround &&
            vertical_speed < 0.1F) {
            vertical_speed = input.jump ? JUMP_SPEED : 0;
        }
        character.SetLinearVelocity(JPH::Vec3(input.vx, vertical_speed - GRAVITY * DT, input.vz));
        character.ExtendedUpdate(DT, JPH::Vec3(0, -GRAVITY, 0), update, {}, {}, {}, {}, scratch);
        const JPH::RVec3 feet = character.GetPosition();
        return {feet.GetX(), feet.GetY(), feet.GetZ()};
    }

private:
    JPH::BroadPhaseLayerInterfaceTable layers{1, 1};
    JPH::ObjectVsBroadPhaseLayerFilter layer_filter;
    JPH::ObjectLayerPairFilter pair_filter;
    JPH::TempAllocatorImpl scratch{1U << 22U};
    JPH::PhysicsSystem system;
    JPH::CharacterVirtualSettings settings;
    JPH::CharacterVirtual::ExtendedUpdateSettings update;
    std::vector<JPH::Ref<JPH::CharacterVirtual>> characters;
};

} // namespace

std::unique_ptr<Engine> make_jolt(const Level &level, Crowd crowd) {
    const JoltStart start;
    return std::make_unique<JoltEngine>(level, crowd);
}

std::string jolt_version() {
    return std::to_string(JPH_VERSION_MAJOR) + "." + std::to_string(JPH_VERSION_MINOR) + "." +
           std::to_string(JPH_VERSION_PATCH);
}
