/* One batch of walkers on one thread and on two, by the clock on the wall. */
#include "strollers.h"
#include "studies.h"

#include <array>
#include <atomic>
#include <chrono>
#include <thread>

namespace {

constexpr size_t WALKERS = 10000;
constexpr double REACH = 200; /* m */

/* Several for each thread, so that one which is held up takes fewer. */
constexpr uint32_t TASKS = 16;

/* A game would have a pool. Starting a thread in every tick only counts against Tread. */
void run_on_threads(void *thread_count, TreadTask *task, void *batch, uint32_t count) {
    std::atomic<uint32_t> next{0};
    const auto work = [&] {
        for (uint32_t i = next++; i < count; i = next++) {
            task(batch, i);
        }
    };
    std::vector<std::thread> others(*static_cast<uint32_t *>(thread_count) - 1);
    for (std::thread &other : others) {
        other = std::thread(work);
    }
    work();
    for (std::thread &other : others) {
        other.join();
    }
}

} // namespace

std::vector<Reading> study_batches(bool is_quick) {
    const TreadLevelWorld world(make_terrain(500000));
    std::array<TreadQuery *, TASKS> queries{};
    for (TreadQuery *&query : queries) {
        check(tread_query_create(tread_world_scene(world.bodies()), nullptr, &query));
    }
    std::array<Strollers, 2> herds{Strollers(world.query(), WALKERS, REACH),
                                   Strollers(world.query(), WALKERS, REACH)};
    std::array<std::chrono::duration<double>, 2> taken{};
    for (int tick = 0; tick < (is_quick ? 30 : 600); tick++) {
        for (uint32_t i = 0; i < 2; i++) {
            uint32_t threads = i + 1;
            herds[i].steer();
            const auto start = std::chrono::steady_clock::now();
            herds[i].step({run_on_threads, &threads, queries.data(), TASKS});
            taken[i] += std::chrono::steady_clock::now() - start;
        }
    }
    for (TreadQuery *query : queries) {
        tread_query_destroy(query);
    }
    return {{"threads-1", herds[0].result(taken[0].count()), ""},
            {"threads-2", herds[1].result(taken[1].count()),
             fixed(taken[0] / taken[1], 2) + " times as fast"}};
}
