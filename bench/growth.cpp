/* The same hills with ten and a hundred times the triangles, and walkers all over them. */
#include "strollers.h"
#include "studies.h"

#include <cstdlib>

namespace {

constexpr size_t WALKERS = 256;
constexpr size_t TURN_TICKS = 60;

void *allocate(void *bytes, size_t size) {
    *static_cast<size_t *>(bytes) += size;
    return malloc(size);
}

void release(void *bytes, void *memory, size_t size) {
    *static_cast<size_t *>(bytes) -= size;
    free(memory);
}

class Country {
public:
    explicit Country(const Level &level)
        : triangles(level.indices.size() / 3), started(seconds_used()), world(level, &counter),
          build_seconds(seconds_used() - started),
          strollers(world.query(), WALKERS, 0.9 * level.bounds.max.x) {}

    void take_turn() {
        TreadQuery *query = world.query();
        const double start = seconds_used();
        for (size_t tick = 0; tick < TURN_TICKS; tick++) {
            strollers.steer();
            strollers.step({nullptr, nullptr, &query, 1});
        }
        seconds += seconds_used() - start;
    }

    Reading reading() const {
        const auto count = static_cast<double>(triangles);
        return {"terrain-" + std::to_string(triangles), strollers.result(seconds),
                "a triangle takes " + fixed(1e6 * build_seconds / count, 2) + " us to build, and " +
                    fixed(static_cast<double>(bytes) / count, 1) + " bytes"};
    }

private:
    size_t triangles, bytes = 0;
    TreadAllocator counter{allocate, release, &bytes};
    double started;
    TreadLevelWorld world;
    double build_seconds;
    Strollers strollers;
    double seconds = 0;
};

} // namespace

std::vector<Reading> study_growth(bool is_quick) {
    std::vector<std::unique_ptr<Country>> countries;
    for (uint32_t triangles = 100000; triangles <= (is_quick ? 1000000 : 10000000);
         triangles *= 10) {
        countries.push_back(std::make_unique<Country>(make_terrain(triangles)));
    }
    for (int turn = 0; turn < (is_quick ? 2 : 40); turn++) {
        for (const auto &country : countries) {
            country->take_turn();
        }
    }
    std::vector<Reading> readings;
    readings.reserve(countries.size());
    for (const auto &country : countries) {
        readings.push_back(country->reading());
    }
    return readings;
}
