#include "bench.h"

TreadLevelWorld::TreadLevelWorld(const Level &level, const TreadAllocator *allocator) {
    TreadTriangles triangles{};
    triangles.vertices = level.vertices.data();
    triangles.vertex_count = static_cast<uint32_t>(level.vertices.size() / 3);
    triangles.indices32 = level.indices.data();
    triangles.index_count = static_cast<uint32_t>(level.indices.size());
    const TreadBody body = tread_default_body();
    check(tread_mesh_create(&triangles, allocator, &mesh));
    check(tread_world_create(allocator, &world));
    check(tread_world_add_mesh(world, &body, mesh, {1, 1, 1}, nullptr));
    check(tread_query_create(tread_world_scene(world), allocator, &scene_query));
}

TreadLevelWorld::~TreadLevelWorld() {
    tread_query_destroy(scene_query);
    tread_world_destroy(world);
    tread_mesh_destroy(mesh);
}

namespace {

class TreadEngine final : public Engine {
public:
    TreadEngine(const Level &level, Crowd crowd) : world(level), walkers(crowd.walkers) {
        tuning.walk_speed = crowd.speed;
        /* The peers take their velocity at once, so Tread does too. */
        tuning.acceleration = 1e9;
        tuning.air_acceleration = 1e9;
    }

    void place(size_t walker, TreadVec3 feet) override {
        check(tread_walker_spawn(&walkers[walker], &tuning, tread_spawn_at(feet), world.query()));
    }

    TreadVec3 step(size_t walker, const Input &input) override {
        TreadWalkerCommand command{};
        command.forward = 1;
        command.yaw = input.yaw;
        command.jump.held = input.jump;
        check(tread_walker_step(&walkers[walker], &tuning, &command, world.query(), DT));
        return walkers[walker].mover.position;
    }

private:
    TreadLevelWorld world;
    TreadWalkerTuning tuning = tread_walker_default_tuning();
    std::vector<TreadWalker> walkers;
};

} // namespace

std::unique_ptr<Engine> make_tread(const Level &level, Crowd crowd) {
    return std::make_unique<TreadEngine>(level, crowd);
}
