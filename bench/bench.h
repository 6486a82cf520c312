/* What every engine in the benchmark shares: the level, the spawns and the inputs. */
#ifndef TREAD_BENCH_BENCH_H
#define TREAD_BENCH_BENCH_H

#include <memory>
#include <string>
#include <tread/level.h>
#include <tread/tread.h>
#include <vector>

/* The default walker's tuning, which every engine is set up to match. */
constexpr float RADIUS = 0.4F;
constexpr float HEIGHT = 1.8F;
constexpr float STEP_HEIGHT = 0.35F;
constexpr auto MAX_SLOPE = static_cast<float>(45 * TREAD_DEGREES);
constexpr float GRAVITY = 9.8F;
constexpr float JUMP_SPEED = 4.5F;
constexpr float DT = 1.0F / 60;

/* A level as one indexed triangle mesh, which is how the peers load it. Positions are in this
 * mesh's coordinates, unless a comment says otherwise. */
struct Level {
    std::string name;
    std::vector<float> vertices;
    std::vector<uint32_t> indices;
    TreadBox bounds;
    TreadVec3 spawn;
    std::shared_ptr<TreadLevel> file = nullptr; /* The level's parts, unless it is generated. */
    TreadVec3 origin{};                         /* The mesh's origin, in the file's coordinates. */
};

/* Returns whether a body has left a level's bounds, sideways or by falling. */
inline bool is_outside(const TreadBox &bounds, TreadVec3 p) {
    return p.y < bounds.min.y - 1 || p.x < bounds.min.x || p.x > bounds.max.x ||
           p.z < bounds.min.z || p.z > bounds.max.z;
}

/* One body's input for one tick. */
struct Input {
    double yaw;
    float vx, vz; /* The velocity along that yaw, at the workload's speed, in m/s. */
    bool jump;
};

inline void write_command(const Input &input, TreadWalkerCommand &command) {
    command.forward = input.vx != 0 || input.vz != 0 ? 1 : 0;
    command.yaw = input.yaw;
    command.jump.held = input.jump;
}

inline TreadWalkerCommand walker_command(const Input &input) {
    TreadWalkerCommand command{};
    write_command(input, command);
    return command;
}

/* A controller implementation under test, with the level loaded. Its bodies ignore each other. */
class Engine {
public:
    Engine() = default;
    Engine(const Engine &) = delete;
    Engine &operator=(const Engine &) = delete;
    virtual ~Engine() = default;

    virtual void place(size_t body, TreadVec3 feet) = 0;

    /* Steps one body, and returns the position of its feet. */
    virtual TreadVec3 step(size_t body, const Input &input) = 0;

    /* Returns whether a body that has just been stepped should be respawned. */
    virtual bool is_stuck(size_t /* body */) { return false; }

    /* An engine that simulates all of its bodies at once does so here. */
    virtual void end_tick() {}
};

/* How many bodies a workload has, and their speed in m/s. */
struct Crowd {
    size_t bodies;
    double speed;
};

using MakeEngine = std::unique_ptr<Engine>(const Level &level, Crowd crowd);

MakeEngine make_tread, make_bullet, make_jolt, make_box3d;

/* Makes Tread's walker, running through the adapter for the physics engine `host`. */
std::unique_ptr<Engine> make_hosted(const Level &level, Crowd crowd, const char *host);

std::string bullet_version();
std::string jolt_version();
std::string box3d_version();

/* Returns the folder of the real levels, or an empty string. */
std::string data_folder();

/* Returns whether the real levels can be found. If not, it prints that `name` is skipped. */
bool is_available(const std::string &name);

/* These functions throw std::runtime_error on failure. */
void check(TreadStatus status);
Level load_level(const std::string &folder, const std::string &name);
Level make_terrain(uint32_t triangles);
Level make_gravel();

/* A level in a Tread world. A real level is loaded as a game loads it: by tread_level_populate, in
 * its parts, and in the file's own coordinates. */
class TreadLevelWorld {
public:
    explicit TreadLevelWorld(const Level &level, const TreadAllocator *allocator = nullptr);
    TreadLevelWorld(const TreadLevelWorld &) = delete;
    TreadLevelWorld &operator=(const TreadLevelWorld &) = delete;
    ~TreadLevelWorld();

    TreadWorld *bodies() const { return world; }
    TreadQuery *query() const { return scene_query; }

    /* These convert a position between the Level's coordinates and this world's. */
    TreadVec3 from_level(TreadVec3 p) const { return tread_add(p, origin); }
    TreadVec3 to_level(TreadVec3 p) const { return tread_sub(p, origin); }

private:
    std::shared_ptr<TreadLevel> file;
    TreadVec3 origin;
    TreadMesh *mesh = nullptr;
    TreadWorld *world = nullptr;
    TreadQuery *scene_query = nullptr;
};

/* Gives the same random numbers on every platform, which the standard distributions do not
 * promise. */
class Random {
public:
    explicit Random(uint64_t seed) : state(seed) {}

    double between(double low, double high) {
        state = state * 6364136223846793005U + 1442695040888963407U;
        return low + (high - low) * ldexp(static_cast<double>(state >> 32U), -32);
    }

private:
    uint64_t state;
};

#endif
