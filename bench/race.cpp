#include "race.h"

#include <algorithm>
#include <chrono>
#include <ctime>

/* Engines take turns of this many ticks, so that a slow spell of the machine falls on all alike. */
constexpr size_t TURN_TICKS = 100;

/* A tick counts as the least of this many replays, which leaves out the machine's interruptions. */
constexpr int REPLAYS = 3;
constexpr double TAIL = 0.999;

double seconds_used() {
    timespec time{};
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
    return static_cast<double>(time.tv_sec) + static_cast<double>(time.tv_nsec) * 1e-9;
}

/* Each is found by walking for five seconds from one of the last few. */
std::vector<TreadVec3> find_spawns(const Level &level, size_t count) {
    const TreadLevelWorld world(level);
    TreadWalkerTuning tuning = tread_walker_default_tuning();
    tuning.walk_speed = 8;
    Random random(1);
    std::vector<TreadVec3> spawns{level.spawn};
    while (spawns.size() < count) {
        const double back = random.between(0, std::min(static_cast<double>(spawns.size()), 4.0));
        TreadWalker walker;
        TreadWalkerCommand command{};
        command.forward = 1;
        check(tread_walker_spawn(
            &walker, &tuning, tread_spawn_at(spawns[spawns.size() - 1 - static_cast<size_t>(back)]),
            world.query()));
        for (int tick = 0; tick < 300; tick++) {
            command.yaw = tick % 75 == 0 ? random.between(-TREAD_PI, TREAD_PI) : command.yaw;
            check(tread_walker_step(&walker, &tuning, &command, world.query(), DT));
        }
        if (walker.mover.ground.touching) {
            spawns.push_back(walker.mover.position);
        }
    }
    return spawns;
}

/* Tick after tick, each with an input for every walker. */
static std::vector<Input> make_inputs(Crowd crowd, size_t ticks) {
    std::vector<Input> inputs(crowd.bodies * ticks);
    Random random(2);
    for (size_t walker = 0; walker < crowd.bodies; walker++) {
        double yaw = 0;
        double until_turn = 0;
        for (size_t tick = 0; tick < ticks; tick++) {
            until_turn -= DT;
            if (until_turn <= 0) {
                until_turn = random.between(0.5, 2);
                yaw = random.between(-TREAD_PI, TREAD_PI);
            }
            inputs[tick * crowd.bodies + walker] = {
                yaw, static_cast<float>(-crowd.speed * sin(yaw)),
                static_cast<float>(-crowd.speed * cos(yaw)), random.between(0, 3) < DT};
        }
    }
    return inputs;
}

namespace {

class Runner {
public:
    Runner(std::unique_ptr<Engine> made, const Level &level, const std::vector<TreadVec3> &starts)
        : engine(std::move(made)), bounds(level.bounds), spawns(starts), feet(starts) {
        for (size_t walker = 0; walker < spawns.size(); walker++) {
            engine->place(walker, spawns[walker]);
        }
    }

    void run(const Input *inputs, size_t ticks) {
        const double start = seconds_used();
        for (size_t tick = 0; tick < ticks; tick++) {
            for (size_t walker = 0; walker < spawns.size(); walker++) {
                follow(walker, engine->step(walker, *inputs++));
            }
            engine->end_tick();
        }
        seconds += seconds_used() - start;
    }

    /* Lowers each of `least` to the seconds that its step takes. */
    void time_each(const std::vector<Input> &inputs, std::vector<double> &least) {
        for (size_t i = 0; i < inputs.size(); i++) {
            const auto start = std::chrono::steady_clock::now();
            const TreadVec3 end = engine->step(i % spawns.size(), inputs[i]);
            const std::chrono::duration<double> taken = std::chrono::steady_clock::now() - start;
            least[i] = std::min(least[i], taken.count());
            follow(i % spawns.size(), end);
        }
    }

    Result result(size_t ticks) const {
        const auto walkers = static_cast<double>(spawns.size());
        return {seconds * 1e6 / (walkers * static_cast<double>(ticks)), distance / walkers, falls};
    }

private:
    /* Falling through empty space is cheap, so a walker that leaves the level is put back. */
    void follow(size_t walker, TreadVec3 p) {
        const TreadVec3 moved = tread_sub(p, feet[walker]);
        distance += sqrt(moved.x * moved.x + moved.z * moved.z);
        feet[walker] = p;
        if (p.y < bounds.min.y - 1 || p.x < bounds.min.x || p.x > bounds.max.x ||
            p.z < bounds.min.z || p.z > bounds.max.z || engine->is_stuck(walker)) {
            feet[walker] = spawns[walker];
            engine->place(walker, spawns[walker]);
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

std::vector<Result> race(const std::vector<Entrant> &entrants, const Level &level,
                         const std::vector<TreadVec3> &spawns, double speed, size_t ticks) {
    const Crowd crowd{spawns.size(), speed};
    const std::vector<Input> inputs = make_inputs(crowd, ticks);
    std::vector<Runner> runners;
    runners.reserve(entrants.size());
    for (const Entrant &entrant : entrants) {
        runners.emplace_back(entrant.make(level, crowd), level, spawns);
    }
    for (size_t tick = 0; tick < ticks; tick += TURN_TICKS) {
        for (Runner &runner : runners) {
            runner.run(&inputs[tick * crowd.bodies], std::min(TURN_TICKS, ticks - tick));
        }
    }
    std::vector<Result> results;
    results.reserve(runners.size());
    for (const Runner &runner : runners) {
        results.push_back(runner.result(ticks));
    }
    return results;
}

std::vector<Result> race_tails(const std::vector<Entrant> &entrants, const Level &level,
                               const std::vector<TreadVec3> &spawns, double speed, size_t ticks) {
    const Crowd crowd{spawns.size(), speed};
    const std::vector<Input> inputs = make_inputs(crowd, ticks);
    std::vector<Result> results(entrants.size());
    for (size_t i = 0; i < entrants.size(); i++) {
        std::vector<double> least(inputs.size(), HUGE_VAL);
        for (int replay = 0; replay < REPLAYS; replay++) {
            Runner runner(entrants[i].make(level, crowd), level, spawns);
            runner.time_each(inputs, least);
            results[i] = runner.result(ticks);
        }
        std::sort(least.begin(), least.end());
        results[i].us_per_tick =
            1e6 * least[static_cast<size_t>(TAIL * static_cast<double>(least.size()))];
    }
    return results;
}
