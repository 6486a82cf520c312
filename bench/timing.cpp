#include "timing.h"

#include <algorithm>
#include <chrono>
#include <ctime>

/* Engines run in alternate slices of this many ticks, so that a slow spell of the machine affects
 * all alike. */
constexpr size_t SLICE_TICKS = 100;

/* A tick's time is its minimum over this many replays, which leaves out the machine's
 * interruptions. */
constexpr int REPLAYS = 3;
constexpr double TAIL_QUANTILE = 0.999;

double cpu_seconds() {
    timespec time{};
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
    return static_cast<double>(time.tv_sec) + static_cast<double>(time.tv_nsec) * 1e-9;
}

/* A body that stands still neither turns nor jumps. The jitter has random numbers of its own, so
 * that it changes no heading and no jump. */
std::vector<Input> make_inputs(Behaviour behaviour, size_t bodies, size_t ticks) {
    std::vector<Input> inputs(bodies * ticks);
    Random random(2);
    Random mouse(5);
    for (size_t body = 0; body < bodies; body++) {
        double heading = 0;
        double until_turn = 0;
        for (size_t tick = 0; tick < ticks; tick++) {
            until_turn -= DT;
            if (until_turn <= 0) {
                until_turn = behaviour.speed > 0 ? random.between(0.5, 2) : HUGE_VAL;
                heading = random.between(-TREAD_PI, TREAD_PI);
            }
            const double yaw = heading + behaviour.jitter * mouse.between(-1, 1);
            inputs[tick * bodies + body] = {yaw, static_cast<float>(-behaviour.speed * sin(yaw)),
                                            static_cast<float>(-behaviour.speed * cos(yaw)),
                                            behaviour.speed > 0 && random.between(0, 3) < DT};
        }
    }
    return inputs;
}

namespace {

class Runner {
public:
    Runner(std::unique_ptr<Engine> created, const Level &level,
           const std::vector<TreadVec3> &starts)
        : engine(std::move(created)), bounds(level.bounds), spawns(starts), feet(starts) {
        for (size_t body = 0; body < spawns.size(); body++) {
            engine->place(body, spawns[body]);
        }
    }

    void run(const Input *inputs, size_t ticks) {
        const double start = cpu_seconds();
        for (size_t tick = 0; tick < ticks; tick++) {
            for (size_t body = 0; body < spawns.size(); body++) {
                record_step(body, engine->step(body, *inputs++));
            }
            engine->end_tick();
        }
        seconds += cpu_seconds() - start;
    }

    /* Times every step, and lowers its entry in `min_seconds` if it was quicker. */
    void time_each(const std::vector<Input> &inputs, std::vector<double> &min_seconds) {
        for (size_t i = 0; i < inputs.size(); i++) {
            const auto start = std::chrono::steady_clock::now();
            const TreadVec3 end = engine->step(i % spawns.size(), inputs[i]);
            const std::chrono::duration<double> taken = std::chrono::steady_clock::now() - start;
            min_seconds[i] = std::min(min_seconds[i], taken.count());
            record_step(i % spawns.size(), end);
        }
    }

    Result result(size_t ticks) const {
        const auto bodies = static_cast<double>(spawns.size());
        return {seconds * 1e6 / (bodies * static_cast<double>(ticks)), distance / bodies, falls};
    }

private:
    /* Falling through empty space is cheap, so a body that leaves the level is respawned. */
    void record_step(size_t body, TreadVec3 p) {
        const TreadVec3 moved = tread_sub(p, feet[body]);
        distance += sqrt(moved.x * moved.x + moved.z * moved.z);
        feet[body] = p;
        if (is_outside(bounds, p) || engine->is_stuck(body)) {
            feet[body] = spawns[body];
            engine->place(body, spawns[body]);
            falls++;
        }
    }

    std::unique_ptr<Engine> engine;
    TreadBox bounds;
    std::vector<TreadVec3> spawns, feet;
    double seconds = 0, distance = 0;
    size_t falls = 0;
};

} // namespace

std::vector<Result> measure_mean(const std::vector<EngineInfo> &engines, const Level &level,
                                 const std::vector<TreadVec3> &spawns, Behaviour behaviour,
                                 size_t ticks) {
    const Crowd crowd{spawns.size(), behaviour.speed};
    const std::vector<Input> inputs = make_inputs(behaviour, crowd.bodies, ticks);
    std::vector<Runner> runners;
    runners.reserve(engines.size());
    for (const EngineInfo &engine : engines) {
        runners.emplace_back(engine.make(level, crowd), level, spawns);
    }
    for (size_t tick = 0; tick < ticks; tick += SLICE_TICKS) {
        for (Runner &runner : runners) {
            runner.run(&inputs[tick * crowd.bodies], std::min(SLICE_TICKS, ticks - tick));
        }
    }
    std::vector<Result> results;
    results.reserve(runners.size());
    for (const Runner &runner : runners) {
        results.push_back(runner.result(ticks));
    }
    return results;
}

std::vector<Result> measure_tail(const std::vector<EngineInfo> &engines, const Level &level,
                                 const std::vector<TreadVec3> &spawns, Behaviour behaviour,
                                 size_t ticks) {
    const Crowd crowd{spawns.size(), behaviour.speed};
    const std::vector<Input> inputs = make_inputs(behaviour, crowd.bodies, ticks);
    std::vector<Result> results(engines.size());
    for (size_t i = 0; i < engines.size(); i++) {
        std::vector<double> min_seconds(inputs.size(), HUGE_VAL);
        for (int replay = 0; replay < REPLAYS; replay++) {
            Runner runner(engines[i].make(level, crowd), level, spawns);
            runner.time_each(inputs, min_seconds);
            results[i] = runner.result(ticks);
        }
        std::sort(min_seconds.begin(), min_seconds.end());
        results[i].us_per_tick =
            1e6 * min_seconds[static_cast<size_t>(TAIL_QUANTILE *
                                                  static_cast<double>(min_seconds.size()))];
    }
    return results;
}
