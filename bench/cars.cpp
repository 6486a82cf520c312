#include "cars.h"

#include <algorithm>
#include <tread/tunings.h>

/* A car has stalled if it stays under this speed, in m/s, for this long. */
constexpr double STALL_SPEED = 1;
constexpr double STALL_SECONDS = 0.5;

/* A wandering car that is faster than this, in m/s, is in the open. */
constexpr double CRUISING_SPEED = 5;

TreadCarTuning sedan_tuning() {
    TreadTunings tunings;
    tread_tunings_preset(&tunings, "sedan", nullptr);
    return tunings.car;
}

TreadCarCommand drive_toward(const Input &input, double yaw, double speed) {
    TreadCarCommand command{};
    const double rightward = yaw - input.yaw;
    const double shortest = rightward - 2 * TREAD_PI * std::floor(rightward / (2 * TREAD_PI) + 0.5);
    command.steer = std::clamp(shortest, -1.0, 1.0);
    command.throttle = speed * speed < input.vx * input.vx + input.vz * input.vz ? 1 : 0;
    return command;
}

bool StallDetector::has_stalled(double speed) {
    slow_seconds = fabs(speed) < STALL_SPEED ? slow_seconds + DT : 0;
    return slow_seconds > STALL_SECONDS;
}

/* Each spawn is found by wandering for five seconds from an earlier one. The car must end in the
 * open, or else the spawns would collect in dead ends. */
std::vector<TreadVec3> find_car_spawns(const Level &level, size_t count) {
    const TreadLevelWorld world(level);
    const TreadCarTuning tuning = sedan_tuning();
    Random random(1);
    std::vector<TreadVec3> spawns{level.spawn};
    for (uint32_t seed = 0; spawns.size() < count; seed++) {
        const double index = random.between(0, static_cast<double>(spawns.size()));
        TreadDriver driver = tread_default_driver();
        driver.seed = seed;
        TreadCar car;
        const TreadVec3 start = spawns[static_cast<size_t>(index)];
        check(
            tread_car_spawn(&car, &tuning, tread_spawn_at(world.from_level(start)), world.query()));
        for (int tick = 0; tick < 300; tick++) {
            TreadCarCommand command;
            check(tread_driver_step(&driver, nullptr, &car, &tuning, world.query(), DT, &command));
            check(tread_car_step(&car, &tuning, &command, world.query(), DT));
        }
        if (car.ground.touching && car.speed > CRUISING_SPEED &&
            tread_car_teleport(&car, &tuning, car.position, 0, world.query()).code == TREAD_OK) {
            spawns.push_back(world.to_level(car.position));
        }
    }
    return spawns;
}
