#include "studies.h"

#include <algorithm>

namespace {

constexpr double AREA_PER_WALKER = 2; /* square metres */
constexpr double TILE = 2;            /* m, of the floor's triangles */

/* So that everyone has left the starting grid before the clock runs. */
constexpr size_t WARM_TICKS = 120;

/* Ticks of the larger crowd that each has in a turn. */
constexpr size_t TURN_TICKS = 10;

/* A tiled square floor, with a wall round it. */
Level make_yard(double side) {
    Level level{};
    const auto tiles = static_cast<uint32_t>(ceil(side / TILE)) + 2;
    const auto coordinate = [&](uint32_t line) {
        return static_cast<float>(side * (std::clamp(line, 1U, tiles - 1) - 1) / (tiles - 2));
    };
    for (uint32_t row = 0; row <= tiles; row++) {
        for (uint32_t column = 0; column <= tiles; column++) {
            const bool is_rim = row % tiles == 0 || column % tiles == 0;
            level.vertices.insert(level.vertices.end(),
                                  {coordinate(column), is_rim ? 9.0F : 0.0F, coordinate(row)});
            const uint32_t a = row * (tiles + 1) + column;
            if (row < tiles && column < tiles) {
                level.indices.insert(level.indices.end(), {a, a + tiles + 1, a + 1, a + 1,
                                                           a + tiles + 1, a + tiles + 2});
            }
        }
    }
    return level;
}

class Yard {
public:
    explicit Yard(size_t count)
        : side(sqrt(AREA_PER_WALKER * static_cast<double>(count))), world(make_yard(side)),
          walkers(count), commands(count) {
        const auto columns = static_cast<size_t>(ceil(sqrt(static_cast<double>(count))));
        const double spacing = side / static_cast<double>(columns);
        for (size_t i = 0; i < count; i++) {
            const size_t row = i / columns;
            TreadSpawn spawn = tread_spawn_at({spacing * (static_cast<double>(i % columns) + 0.5),
                                               0, spacing * (static_cast<double>(row) + 0.5)});
            /* Shuffled, so that neighbours in the yard are not neighbours in memory. */
            const size_t place = i * 7919 % count;
            spawn.id = place + 1;
            check(tread_walker_spawn(&walkers[place], &tuning, spawn, world.query()));
            commands[place].forward = 1;
            commands[place].yaw = random.between(-TREAD_PI, TREAD_PI);
        }
        publish();
        run(WARM_TICKS);
        seconds = distance = steps = 0;
    }

    void run(size_t ticks) {
        const double start = seconds_used();
        for (size_t tick = 0; tick < ticks; tick++) {
            for (size_t i = 0; i < walkers.size(); i++) {
                if (random.between(0, 1.25) < DT) {
                    commands[i].yaw = random.between(-TREAD_PI, TREAD_PI);
                }
                check(tread_walker_step(&walkers[i], &tuning, &commands[i], world.query(), DT));
                distance += walkers[i].motion.tick_ground_distance;
            }
            publish();
        }
        seconds += seconds_used() - start;
        steps += static_cast<double>(ticks * walkers.size());
    }

    Reading reading(size_t ticks) const {
        const TreadConvex reach = tread_sphere(tuning.radius + 0.01);
        const TreadFilter filter{TREAD_ALL_LAYERS, TREAD_NO_BODY, TREAD_KIND_CHARACTER};
        double touching = 0;
        for (const TreadWalker &walker : walkers) {
            uint32_t count = 0;
            const TreadPose waist{tread_add(walker.mover.position, {0, tuning.height / 2, 0}),
                                  {0, 0, 0, 1}};
            check(tread_overlap(world.query(), &reach, waist, filter, nullptr, 0, &count));
            touching += count > 1 ? 1 : 0;
        }
        return {"yard-" + std::to_string(walkers.size()),
                {seconds * 1e6 / steps, distance / steps * static_cast<double>(ticks), 0},
                fixed(100 * touching / static_cast<double>(walkers.size()), 0) + "% touch another"};
    }

private:
    void publish() {
        for (const TreadWalker &walker : walkers) {
            const TreadCharacter character = tread_walker_character(&walker, &tuning);
            check(tread_world_publish(world.bodies(), &character));
        }
    }

    double side;
    TreadLevelWorld world;
    TreadWalkerTuning tuning = tread_walker_default_tuning();
    std::vector<TreadWalker> walkers;
    std::vector<TreadWalkerCommand> commands;
    Random random{3};
    double seconds = 0, distance = 0, steps = 0;
};

} // namespace

/* The small crowd runs ten times the ticks, so that both have turns of about the same length. */
std::vector<Reading> study_crowds(bool is_quick) {
    const size_t ticks = is_quick ? 60 : 600;
    Yard small(1000);
    Yard large(10000);
    for (size_t tick = 0; tick < ticks; tick += TURN_TICKS) {
        small.run(10 * TURN_TICKS);
        large.run(TURN_TICKS);
    }
    return {small.reading(ticks), large.reading(ticks)};
}
