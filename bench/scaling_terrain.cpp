/* Scaling with triangles: the same hills over ten and a hundred times the area, with walkers all
 * over them. */
#include "random_walkers.h"
#include "scaling.h"

#include <cstdlib>

namespace {

constexpr size_t WALKERS = 256;
constexpr size_t SLICE_TICKS = 60;

void *allocate(void *bytes, size_t size) {
    *static_cast<size_t *>(bytes) += size;
    return malloc(size);
}

void release(void *bytes, void *memory, size_t size) {
    *static_cast<size_t *>(bytes) -= size;
    free(memory);
}

class TerrainScene {
public:
    explicit TerrainScene(const Level &level)
        : triangles(level.indices.size() / 3), started(cpu_seconds()), world(level, &counter),
          build_seconds(cpu_seconds() - started),
          walkers(world.query(), WALKERS, 0.9 * level.bounds.max.x) {}

    void run_slice() {
        TreadQuery *query = world.query();
        const double start = cpu_seconds();
        for (size_t tick = 0; tick < SLICE_TICKS; tick++) {
            walkers.steer();
            walkers.step({nullptr, nullptr, &query, 1});
        }
        seconds += cpu_seconds() - start;
    }

    ScalingRow row() const {
        const auto count = static_cast<double>(triangles);
        return {"terrain-" + std::to_string(triangles), walkers.result(seconds),
                "a triangle takes " + format_fixed(1e6 * build_seconds / count, 2) +
                    " us to build, and " + format_fixed(static_cast<double>(bytes) / count, 1) +
                    " bytes"};
    }

private:
    size_t triangles, bytes = 0;
    TreadAllocator counter{allocate, release, &bytes};
    double started;
    TreadLevelWorld world;
    double build_seconds;
    RandomWalkers walkers;
    double seconds = 0;
};

} // namespace

std::vector<ScalingRow> scale_terrain(bool is_quick) {
    std::vector<std::unique_ptr<TerrainScene>> scenes;
    for (uint32_t triangles = 100000; triangles <= (is_quick ? 1000000 : 10000000);
         triangles *= 10) {
        scenes.push_back(std::make_unique<TerrainScene>(make_terrain(triangles)));
    }
    for (int slice = 0; slice < (is_quick ? 2 : 40); slice++) {
        for (const auto &scene : scenes) {
            scene->run_slice();
        }
    }
    std::vector<ScalingRow> rows;
    rows.reserve(scenes.size());
    for (const auto &scene : scenes) {
        rows.push_back(scene->row());
    }
    return rows;
}
