/* The `server` workload: one tick of a game server, with players' walkers and AI cars in a town.
 * This file calls only what release 0.1.0 has, so that it can be built against any release. */
#include "cars.h"
#include "scaling.h"
#include "spawns.h"

#include <algorithm>
#include <array>
#include <stdexcept>

namespace {

constexpr size_t WALKERS = 200;
constexpr size_t CARS = 16;

/* The town lies within this distance of the file's origin along X and Z, in m. Beyond it is an
 * empty plane, where everything is cheap, so a body that leaves the town is put back. */
constexpr double TOWN_HALF_SIDE = 70;

/* Cars start this far apart, and walkers start this far from each other, in m. */
constexpr double CAR_SPACING = 8;
constexpr double WALKER_SPACING = 1;

/* Ids above those of the level's parts. */
constexpr TreadBodyId FIRST_ID = 1000000;

Level load_town() {
    Level level = load_level(data_folder(), "trucktown.gltf");
    level.bounds.min.x = -TOWN_HALF_SIDE - level.origin.x;
    level.bounds.max.x = TOWN_HALF_SIDE - level.origin.x;
    level.bounds.min.z = -TOWN_HALF_SIDE - level.origin.z;
    level.bounds.max.z = TOWN_HALF_SIDE - level.origin.z;
    return level;
}

template <typename Body>
bool is_apart(const std::vector<Body> &others, TreadVec3 position, double spacing) {
    return std::all_of(others.begin(), others.end(), [&](const Body &other) {
        return tread_length(tread_sub(other.home, position)) > spacing;
    });
}

class Server {
public:
    explicit Server(const Level &level) : world(level), bounds(level.bounds) {
        /* There are spawns to spare, since some are too near others or have no room for a car. */
        for (const TreadVec3 spawn : find_spawns(level, 2 * (WALKERS + CARS))) {
            const TreadVec3 home = world.from_level(spawn);
            if (!is_apart(bots, home, cars_are_placed() ? CAR_SPACING / 2 : CAR_SPACING)) {
                continue;
            }
            if (!cars_are_placed()) {
                try_to_add_bot(home);
            } else if (players.size() < WALKERS && is_apart(players, home, WALKER_SPACING)) {
                add_player(home);
            }
        }
        if (players.size() < WALKERS) {
            throw std::runtime_error("the town has no room for all of the server's bodies");
        }
    }

    /* Every second player stands still, and the others take one of the `inputs` each. */
    void tick(const Input *inputs) {
        tread_world_begin_tick(world.bodies());
        timed(DRIVERS, [&] { drive(); });
        timed(CAR_STEPS, [&] { step_cars(); });
        timed(WALKER_STEPS, [&] { step_walkers(inputs); });
        timed(WALKER_STEPS, [&] { publish_walkers(); });
        timed(CAR_STEPS, [&] { publish_cars(); });
        timed(ENCODING, [&] { encode(); });
        put_strays_back();
        ticks++;
    }

    std::vector<ScalingRow> rows() const {
        double walked = 0;
        double driven = 0;
        for (const Player &player : players) {
            walked += player.walker.motion.ground_distance / (WALKERS / 2.0);
        }
        for (const Bot &bot : bots) {
            driven += bot.car.motion.ground_distance / CARS;
        }
        const double total =
            seconds[DRIVERS] + seconds[CAR_STEPS] + seconds[WALKER_STEPS] + seconds[ENCODING];
        return {{"whole-tick", {1e6 * total / ticks, 0, strays}, ""},
                part_row("drivers", seconds[DRIVERS], CARS, 0),
                part_row("cars", seconds[CAR_STEPS], CARS, driven),
                part_row("walkers", seconds[WALKER_STEPS], WALKERS, walked),
                part_row("encoding", seconds[ENCODING], WALKERS, 0)};
    }

private:
    enum Part : uint8_t { DRIVERS, CAR_STEPS, WALKER_STEPS, ENCODING, PART_COUNT };

    struct Player {
        TreadVec3 home;
        TreadWalker walker;
    };

    struct Bot {
        TreadVec3 home;
        TreadCar car;
        TreadDriver driver;
        TreadCarCommand command;
    };

    bool cars_are_placed() const { return bots.size() == CARS; }

    TreadSpawn next_spawn(TreadVec3 home) const {
        TreadSpawn spawn = tread_spawn_at(home);
        spawn.id = FIRST_ID + bots.size() + players.size();
        return spawn;
    }

    void try_to_add_bot(TreadVec3 home) {
        Bot bot{home, {}, tread_default_driver(), {}};
        bot.driver.seed = static_cast<uint32_t>(bots.size());
        if (tread_car_spawn(&bot.car, &sedan, next_spawn(home), world.query()).code == TREAD_OK) {
            const TreadBody body = tread_car_body(&bot.car, &sedan);
            const TreadConvex shape = tread_car_shape(&sedan);
            check(tread_world_add_convex(world.bodies(), &body, &shape, nullptr));
            bots.push_back(bot);
        }
    }

    void add_player(TreadVec3 home) {
        Player player{home, {}};
        check(tread_walker_spawn(&player.walker, &tuning, next_spawn(home), world.query()));
        players.push_back(player);
    }

    template <typename Work> void timed(Part part, Work work) {
        const double start = cpu_seconds();
        work();
        seconds[part] += cpu_seconds() - start;
    }

    void drive() {
        for (Bot &bot : bots) {
            check(tread_driver_step(&bot.driver, nullptr, &bot.car, &sedan, world.query(), DT,
                                    &bot.command));
        }
    }

    void step_cars() {
        for (Bot &bot : bots) {
            check(tread_car_step(&bot.car, &sedan, &bot.command, world.query(), DT));
        }
    }

    void step_walkers(const Input *inputs) {
        for (size_t i = 0; i < players.size(); i++) {
            const TreadWalkerCommand command =
                i % 2 == 0 ? walker_command(inputs[i / 2]) : TreadWalkerCommand{};
            check(tread_walker_step(&players[i].walker, &tuning, &command, world.query(), DT));
        }
    }

    void publish_walkers() {
        for (const Player &player : players) {
            const TreadCharacter character = tread_walker_character(&player.walker, &tuning);
            check(tread_world_publish(world.bodies(), &character));
        }
    }

    void publish_cars() {
        for (const Bot &bot : bots) {
            const TreadBody body = tread_car_body(&bot.car, &sedan);
            check(tread_world_set(world.bodies(), &body));
        }
    }

    void encode() {
        size_t used = 0;
        for (const Player &player : players) {
            size_t size = 0;
            check(tread_walker_encode(&player.walker, &snapshot[used], TREAD_MAX_ENCODED, &size));
            used += size;
        }
    }

    /* A teleport that finds no room changes nothing, and is tried again in the next tick. */
    void put_strays_back() {
        for (auto &[home, walker] : players) {
            if (is_outside(bounds, world.to_level(walker.mover.position))) {
                count_stray(tread_walker_teleport(&walker, &tuning, home, world.query()));
            }
        }
        for (Bot &bot : bots) {
            if (bot.driver.is_lost || is_outside(bounds, world.to_level(bot.car.position))) {
                count_stray(tread_car_teleport(&bot.car, &sedan, bot.home, 0, world.query()));
            }
        }
    }

    void count_stray(TreadStatus teleport) { strays += teleport.code == TREAD_OK ? 1 : 0; }

    ScalingRow part_row(const char *name, double taken, double bodies, double distance) const {
        const double microseconds = 1e6 * taken / ticks;
        return {
            name, {microseconds, distance, 0}, format_fixed(microseconds / bodies, 2) + " each"};
    }

    TreadLevelWorld world;
    TreadBox bounds;
    TreadWalkerTuning tuning = tread_walker_default_tuning();
    TreadCarTuning sedan = sedan_tuning();
    std::vector<Player> players;
    std::vector<Bot> bots;
    std::vector<uint8_t> snapshot = std::vector<uint8_t>(WALKERS * TREAD_MAX_ENCODED);
    std::array<double, PART_COUNT> seconds{};
    double ticks = 0;
    size_t strays = 0;
};

} // namespace

std::vector<ScalingRow> run_server(bool is_quick) {
    if (!is_available("trucktown.gltf")) {
        return {};
    }
    const size_t ticks = is_quick ? 300 : 3600;
    const std::vector<Input> inputs = make_inputs(ROAMING, WALKERS / 2, ticks);
    Server server(load_town());
    for (size_t tick = 0; tick < ticks; tick++) {
        server.tick(&inputs[tick * WALKERS / 2]);
    }
    return server.rows();
}
