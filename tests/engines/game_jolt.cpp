/* Tests a game's own Jolt system: its layers, its collision groups and its sensors. */
#include "game.h"
#include "jolt_system.h"

#include <Jolt/Physics/Collision/GroupFilterTable.h>
#include <Jolt/Physics/Collision/ObjectLayerPairFilterTable.h>
#include <Jolt/Physics/Collision/Shape/BoxShape.h>
#include <Jolt/Physics/Collision/Shape/CapsuleShape.h>
#include <tread/jolt.h>

namespace {

enum Layer : JPH::ObjectLayer { LEVEL, PLAYER, TEAM, NOTHING, TEAM_WALL, TRIGGER, LAYER_COUNT };

struct Pairs : JoltStart, JPH::ObjectLayerPairFilterTable {
    Pairs() : ObjectLayerPairFilterTable(LAYER_COUNT) {
        EnableCollision(LEVEL, PLAYER);
        EnableCollision(LEVEL, TEAM);
        EnableCollision(TEAM_WALL, TEAM);
        EnableCollision(TRIGGER, PLAYER);
    }
};

struct World final : JPH::ContactListener {
    World() {
        system.get()->SetGravity({0, -9.8F, 0});
        system.get()->SetContactListener(this);
        add(box({90, 1, 90}, {0, -1, 0}, LEVEL));
    }

    static JPH::BodyCreationSettings box(JPH::Vec3 half, JPH::RVec3 position, Layer layer) {
        return {new JPH::BoxShape(half), position, JPH::Quat::sIdentity(), JPH::EMotionType::Static,
                layer};
    }

    static JPH::BodyCreationSettings wall(float x, Layer layer) {
        return box({4, 2, 0.5F}, {x, 2, WALL_Z}, layer);
    }

    static JPH::BodyCreationSettings hover(float x, Layer layer) {
        JPH::BodyCreationSettings settings(new JPH::CapsuleShape(0.3F, 0.4F),
                                           JPH::RVec3(x, 1.1F, 0), JPH::Quat::sIdentity(),
                                           JPH::EMotionType::Dynamic, layer);
        settings.mOverrideMassProperties = JPH::EOverrideMassProperties::CalculateInertia;
        settings.mMassPropertiesOverride.mMass = 70;
        return settings;
    }

    TreadBodyId add(const JPH::BodyCreationSettings &settings) {
        return tread_jolt_id(
            system.bodies().CreateAndAddBody(settings, JPH::EActivation::Activate));
    }

    Game wrap(Layer proxy_layer = PLAYER) {
        TreadEngine *engine = nullptr;
        CHECK_OK(tread_jolt_wrap(system.get(), proxy_layer, &engine));
        return {engine, [this] { system.step(float(DT)); }};
    }

    void OnContactAdded(const JPH::Body &a, const JPH::Body &b,
                        const JPH::ContactManifold & /*manifold*/,
                        JPH::ContactSettings & /*settings*/) override {
        sensed = tread_jolt_id(a.IsSensor() ? b.GetID() : a.GetID());
    }

    void OnContactRemoved(const JPH::SubShapeIDPair & /*pair*/) override { sensed = TREAD_NO_BODY; }

    Pairs pairs;
    JoltSystem system{64, &pairs};
    TreadBodyId sensed = TREAD_NO_BODY;
};

void layers_filter_walls() {
    World world;
    world.add(World::wall(0, LEVEL));
    world.add(World::wall(10, NOTHING));
    world.add(World::wall(20, TEAM_WALL));
    Game game = world.wrap();
    CHECK(!game.walker_passes_wall(0) && game.walker_passes_wall(10) &&
          game.walker_passes_wall(20));
    CHECK(game.ray_down(10, WALL_Z).point.y < 0.01);
    CHECK_OK(tread_engine_set_filter(game.engine, TEAM, 0));
    CHECK(game.walker_passes_wall(10) && !game.walker_passes_wall(20));
}

/* Each layer collides with the players but not the level, as NON_MOVING does in Jolt's HelloWorld.
 * A frozen crate and a wide ship on the players' layer must not be taken for the ground. */
void a_proxy_layer_that_misses_the_ground_filters_nothing() {
    for (const Layer proxy_layer : {LEVEL, TRIGGER}) {
        World world;
        world.add(World::wall(0, LEVEL));
        world.add(World::wall(10, PLAYER));
        JPH::BodyCreationSettings ship = World::box({99, 1, 99}, {300, 0, 0}, PLAYER);
        ship.mMotionType = JPH::EMotionType::Kinematic;
        world.add(ship);
        Game game = world.wrap(proxy_layer);
        CHECK(!game.walker_passes_wall(0) && !game.walker_passes_wall(10));
        CHECK_OK(tread_engine_set_filter(game.engine, proxy_layer, 0));
        CHECK(!game.ray_down(0, 0).found);
    }
}

void a_hover_has_its_own_bodys_layer_and_group() {
    World world;
    const JPH::Ref<JPH::GroupFilterTable> groups = new JPH::GroupFilterTable(2);
    groups->DisableCollision(0, 1);
    JPH::BodyCreationSettings wall = World::wall(10, LEVEL);
    JPH::BodyCreationSettings grouped = World::hover(10, PLAYER);
    wall.mCollisionGroup = {groups, 5, 0};
    grouped.mCollisionGroup = {groups, 5, 1};
    world.add(wall);
    world.add(World::wall(0, TEAM_WALL));
    Game game = world.wrap();
    CHECK(game.run_hover(world.add(grouped), 1).z < WALL_Z);
    CHECK(game.run_hover(world.add(World::hover(-2, PLAYER)), 1).z < WALL_Z);
    CHECK(game.run_hover(world.add(World::hover(2, TEAM)), 1).z > WALL_Z);
}

void a_static_sensor_detects_a_published_walker() {
    World world;
    JPH::BodyCreationSettings trigger = World::wall(0, TRIGGER);
    trigger.mIsSensor = true;
    world.add(trigger);
    Game game = world.wrap();
    check_trigger(game, [&] { return world.sensed; });
    CHECK_OK(tread_engine_set_filter(game.engine, TEAM, 0));
    game.walk(0, 2);
    CHECK(world.sensed == TREAD_NO_BODY && (game.events & TREAD_EVENT_LEAVE) != 0);
}

} // namespace

int main() {
    layers_filter_walls();
    a_proxy_layer_that_misses_the_ground_filters_nothing();
    a_hover_has_its_own_bodys_layer_and_group();
    a_static_sensor_detects_a_published_walker();
}
