/* Scaling with characters: crowds of walkers that collide with each other, at a fixed density. */
#include "scaling.h"

#include <algorithm>

namespace {

constexpr double AREA_PER_WALKER = 2; /* The floor area for each walker, in m². */
constexpr double TILE = 2;            /* The side of a floor tile, in m. */

/* The warm-up lets every walker leave the starting grid before the timing starts. */
constexpr size_t WARM_UP_TICKS = 120;

/* The crowds are timed in alternate slices. A slice of the larger crowd has this many ticks. */
constexpr size_t SLICE_TICKS = 10;

/* A tiled square floor, with a wall round it. */
Level make_walled_floor(double side) {
    Level level{};
    const auto tiles = static_cast<uint32_t>(ceil(side / TILE)) + 2;
    const auto coordinate = [&](uint32_t line) {
        return static_cast<float>(side * (std::clamp(line, 1U, tiles - 1) - 1) / (tiles - 2));
    };
    for (uint32_t row = 0; row <= tiles; row++) {
        for (uint32_t column = 0; column <= tiles; column++) {
            const bool is_edge = row % tiles == 0 || column % tiles == 0;
            level.vertices.insert(level.vertices.end(),
                                  {coordinate(column), is_edge ? 9.0F : 0.0F, coordinate(row)});
            const uint32_t a = row * (tiles + 1) + column;
            if (row < tiles && column < tiles) {
                level.indices.insert(level.indices.end(), {a, a + tiles + 1, a + 1, a + 1,
                                                           a + tiles + 1, a + tiles + 2});
            }
        }
    }
    return level;
}

class CrowdScene {
public:
    explicit CrowdScene(size_t count)
        : side(sqrt(AREA_PER_WALKER * static_cast<double>(count))), world(make_walled_floor(side)),
          walkers(count), commands(count) {
        const auto columns = static_cast<size_t>(ceil(sqrt(static_cast<double>(count))));
        const double spacing = side / static_cast<double>(columns);
        for (size_t i = 0; i < count; i++) {
            const size_t row = i / columns;
            TreadSpawn spawn = tread_spawn_at({spacing * (static_cast<double>(i % columns) + 0.5),
                                               0, spacing * (static_cast<double>(row) + 0.5)});
            /* The slots are shuffled, so that neighbours on the floor are not neighbours in
             * memory. */
            const size_t slot = i * 7919 % count;
            spawn.id = slot + 1;
            check(tread_walker_spawn(&walkers[slot], &tuning, spawn, world.query()));
            commands[slot].forward = 1;
            commands[slot].yaw = random.between(-TREAD_PI, TREAD_PI);
        }
        publish();
        run(WARM_UP_TICKS);
        seconds = distance = steps = 0;
    }

    void run(size_t ticks) {
        const double start = cpu_seconds();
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
        seconds += cpu_seconds() - start;
        steps += static_cast<double>(ticks * walkers.size());
    }

    ScalingRow row(size_t ticks) const {
        const TreadConvex probe = tread_sphere(tuning.radius + 0.01);
        const TreadFilter filter{TREAD_ALL_LAYERS, TREAD_NO_BODY, TREAD_KIND_CHARACTER};
        double touching = 0;
        for (const TreadWalker &walker : walkers) {
            uint32_t count = 0;
            const TreadPose waist{tread_add(walker.mover.position, {0, tuning.height / 2, 0}),
                                  {0, 0, 0, 1}};
            check(tread_overlap(world.query(), &probe, waist, filter, nullptr, 0, &count));
            touching += count > 1 ? 1 : 0;
        }
        return {"yard-" + std::to_string(walkers.size()),
                {seconds * 1e6 / steps, distance / steps * static_cast<double>(ticks), 0},
                format_fixed(100 * touching / static_cast<double>(walkers.size()), 0) +
                    "% touch another"};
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

/* The small crowd runs ten times the ticks, so that the slices of both take about as long. */
std::vector<ScalingRow> scale_crowd(bool is_quick) {
    const size_t ticks = is_quick ? 60 : 600;
    CrowdScene small(1000);
    CrowdScene large(10000);
    for (size_t tick = 0; tick < ticks; tick += SLICE_TICKS) {
        small.run(10 * SLICE_TICKS);
        large.run(SLICE_TICKS);
    }
    return {small.row(ticks), large.row(ticks)};
}
