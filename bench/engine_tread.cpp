#include "bench.h"
#include "physics.h"

namespace {

/* A level as one mesh in a physics engine. */
class HostedWorld {
public:
    HostedWorld(const Level &level, const char *host)
        : physics(physics_open(host, {0, -GRAVITY, 0})) {
        std::vector<float> corners;
        for (const size_t index : level.indices) {
            corners.insert(corners.end(), &level.vertices[3 * index],
                           &level.vertices[3 * index] + 3);
        }
        const Solid mesh{FORM_MESH,
                         corners.data(),
                         static_cast<uint32_t>(level.indices.size()),
                         0,
                         0,
                         {{0, 0, 0}, {0, 0, 0, 1}},
                         0,
                         false,
                         true};
        physics_add(physics, &mesh);
        check(physics_step(physics, DT));
        check(
            tread_query_create(tread_engine_scene(physics_engine(physics)), nullptr, &scene_query));
    }

    HostedWorld(const HostedWorld &) = delete;
    HostedWorld &operator=(const HostedWorld &) = delete;

    ~HostedWorld() {
        tread_query_destroy(scene_query);
        physics_close(physics);
    }

    TreadQuery *query() const { return scene_query; }
    static TreadVec3 from_level(TreadVec3 p) { return p; }
    static TreadVec3 to_level(TreadVec3 p) { return p; }

private:
    Physics *physics;
    TreadQuery *scene_query = nullptr;
};

template <typename World> class Walkers final : public Engine {
public:
    template <typename... Host>
    Walkers(const Level &level, Crowd crowd, Host... host)
        : world(level, host...), walkers(crowd.bodies) {
        tuning.walk_speed = crowd.speed > 0 ? crowd.speed : tuning.walk_speed;
        /* The other engines reach their velocity at once, so Tread does too. */
        tuning.acceleration = 1e9;
        tuning.air_acceleration = 1e9;
    }

    void place(size_t body, TreadVec3 feet) override {
        check(tread_walker_spawn(&walkers[body], &tuning, tread_spawn_at(world.from_level(feet)),
                                 world.query()));
    }

    TreadVec3 step(size_t body, const Input &input) override {
        write_command(input, command);
        check(tread_walker_step(&walkers[body], &tuning, &command, world.query(), DT));
        return world.to_level(walkers[body].mover.position);
    }

private:
    World world;
    TreadWalkerTuning tuning = tread_walker_default_tuning();
    TreadWalkerCommand command{};
    std::vector<TreadWalker> walkers;
};

} // namespace

std::unique_ptr<Engine> make_tread(const Level &level, Crowd crowd) {
    return std::make_unique<Walkers<TreadLevelWorld>>(level, crowd);
}

std::unique_ptr<Engine> make_hosted(const Level &level, Crowd crowd, const char *host) {
    return std::make_unique<Walkers<HostedWorld>>(level, crowd, host);
}
