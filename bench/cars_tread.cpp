#include "cars.h"

namespace {

class TreadCars final : public Engine {
public:
    TreadCars(const Level &level, Crowd crowd) : world(level), entries(crowd.bodies) {}

    void place(size_t body, TreadVec3 feet) override {
        entries[body].stall = {};
        check(tread_car_spawn(&entries[body].car, &tuning, tread_spawn_at(world.from_level(feet)),
                              world.query()));
    }

    TreadVec3 step(size_t body, const Input &input) override {
        Entry &entry = entries[body];
        const TreadCarCommand command = drive_toward(input, entry.car.yaw, entry.car.speed);
        check(tread_car_step(&entry.car, &tuning, &command, world.query(), DT));
        return world.to_level(entry.car.position);
    }

    bool is_stuck(size_t body) override {
        return entries[body].stall.has_stalled(entries[body].car.speed);
    }

private:
    struct Entry {
        TreadCar car;
        StallDetector stall;
    };

    TreadLevelWorld world;
    TreadCarTuning tuning = sedan_tuning();
    std::vector<Entry> entries;
};

} // namespace

std::unique_ptr<Engine> make_tread_cars(const Level &level, Crowd crowd) {
    return std::make_unique<TreadCars>(level, crowd);
}
