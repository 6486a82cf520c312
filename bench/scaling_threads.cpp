/* Scaling with threads: one batch of walkers on one thread and on two, in wall-clock time. */
#include "random_walkers.h"
#include "scaling.h"

#include <array>
#include <atomic>
#include <chrono>
#include <thread>

namespace {

constexpr size_t WALKERS = 10000;
constexpr double HALF_SIDE = 200; /* Half of the side of the walkers' square, in m. */

/* There are several tasks for each thread, so that a delayed thread takes fewer. */
constexpr uint32_t TASKS = 16;

/* A game would have a thread pool. Starting a thread in every tick only makes Tread's figure
 * worse. */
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

std::vector<ScalingRow> scale_threads(bool is_quick) {
    const TreadLevelWorld world(make_terrain(500000));
    std::array<TreadQuery *, TASKS> queries{};
    for (TreadQuery *&query : queries) {
        check(tread_query_create(tread_world_scene(world.bodies()), nullptr, &query));
    }
    std::array<RandomWalkers, 2> groups{RandomWalkers(world.query(), WALKERS, HALF_SIDE),
                                        RandomWalkers(world.query(), WALKERS, HALF_SIDE)};
    std::array<std::chrono::duration<double>, 2> taken{};
    for (int tick = 0; tick < (is_quick ? 30 : 600); tick++) {
        for (uint32_t i = 0; i < 2; i++) {
            uint32_t threads = i + 1;
            groups[i].steer();
            const auto start = std::chrono::steady_clock::now();
            groups[i].step({run_on_threads, &threads, queries.data(), TASKS});
            taken[i] += std::chrono::steady_clock::now() - start;
        }
    }
    for (TreadQuery *query : queries) {
        tread_query_destroy(query);
    }
    return {{"threads-1", groups[0].result(taken[0].count()), ""},
            {"threads-2", groups[1].result(taken[1].count()),
             format_fixed(taken[0] / taken[1], 2) + " times as fast"}};
}
