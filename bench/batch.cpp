/* One batch of walkers on one thread and on two, by the clock on the wall. */
#include "strollers.h"
#include "studies.h"

#include <array>
#include <chrono>
#include <thread>

namespace {

constexpr size_t WALKERS = 10000;
constexpr double REACH = 200; /* m */

/* A game would have a pool. Starting a thread in every tick only counts against Tread. */
void run_on_threads(void * /* context */, TreadTask *task, void *batch, uint32_t count) {
    std::vector<std::thread> others;
    for (uint32_t i = 1; i < count; i++) {
        others.emplace_back(task, batch, i);
    }
    task(batch, 0);
    for (std::thread &other : others) {
        other.join();
    }
}

} // namespace

std::vector<Reading> study_batches(bool is_quick) {
    const TreadLevelWorld world(make_terrain(500000));
    std::array<TreadQuery *, 2> queries{world.query(), nullptr};
    check(tread_query_create(tread_world_scene(world.bodies()), nullptr, &queries[1]));
    std::array<Strollers, 2> herds{Strollers(world.query(), WALKERS, REACH),
                                   Strollers(world.query(), WALKERS, REACH)};
    std::array<std::chrono::duration<double>, 2> taken{};
    for (int tick = 0; tick < (is_quick ? 30 : 600); tick++) {
        for (uint32_t i = 0; i < 2; i++) {
            herds[i].steer();
            const auto start = std::chrono::steady_clock::now();
            herds[i].step({run_on_threads, nullptr, queries.data(), i + 1});
            taken[i] += std::chrono::steady_clock::now() - start;
        }
    }
    tread_query_destroy(queries[1]);
    return {{"threads-1", herds[0].result(taken[0].count()), ""},
            {"threads-2", herds[1].result(taken[1].count()),
             fixed(taken[0] / taken[1], 2) + " times as fast"}};
}
