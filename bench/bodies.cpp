/* Walkers among separate boxes at one density, a tenth of which slide to and fro. */
#include "strollers.h"
#include "studies.h"

namespace {

constexpr size_t WALKERS = 256;
constexpr size_t TURN_TICKS = 60;
constexpr double SPACING = 4; /* m from one box to the next */
constexpr size_t ONE_MOVES_IN = 10;

Level make_floor(float half) {
    return {"",
            {-half, 0, -half, -half, 0, half, half, 0, half, half, 0, -half},
            {0, 1, 2, 0, 2, 3},
            {},
            {}};
}

class Depot {
public:
    explicit Depot(size_t boxes_a_side)
        : side(boxes_a_side), world(make_floor(static_cast<float>(reach() + 10))),
          strollers(stocked(), WALKERS, reach()) {}

    void take_turn() {
        TreadQuery *query = world.query();
        for (size_t tick = 0; tick < TURN_TICKS; tick++) {
            const double start = seconds_used();
            move_boxes();
            const double middle = seconds_used();
            strollers.steer();
            strollers.step({nullptr, nullptr, &query, 1});
            moving_seconds += middle - start;
            seconds += seconds_used() - middle;
        }
    }

    Reading reading() const {
        return {"boxes-" + std::to_string(side * side), strollers.result(seconds),
                "moving a box takes " + fixed(1e6 * moving_seconds / moves, 2) + " us"};
    }

private:
    double reach() const { return SPACING * static_cast<double>(side) / 2; }

    TreadPose pose_of(size_t box) const {
        const size_t row = box / side;
        const double slide = box % ONE_MOVES_IN == 0 ? sin(2 * time + static_cast<double>(box)) : 0;
        return {{SPACING * static_cast<double>(box % side) - reach() + slide, 0.5,
                 SPACING * static_cast<double>(row) - reach()},
                {0, 0, 0, 1}};
    }

    TreadQuery *stocked() {
        const TreadConvex shape = tread_box({1, 1, 1});
        for (size_t box = 0; box < side * side; box++) {
            TreadBody body = tread_default_body();
            body.id = box + 1;
            body.pose = pose_of(box);
            check(tread_world_add_convex(world.bodies(), &body, &shape, nullptr));
        }
        return world.query();
    }

    void move_boxes() {
        time += DT;
        check(tread_world_begin_tick(world.bodies()));
        for (size_t box = 0; box < side * side; box += ONE_MOVES_IN) {
            check(tread_world_move(world.bodies(), box + 1, pose_of(box)));
            moves++;
        }
    }

    size_t side;
    double time = 0, seconds = 0, moving_seconds = 0, moves = 0;
    TreadLevelWorld world;
    Strollers strollers;
};

} // namespace

std::vector<Reading> study_bodies(bool is_quick) {
    Depot small(32);
    Depot large(100);
    for (int turn = 0; turn < (is_quick ? 2 : 40); turn++) {
        small.take_turn();
        large.take_turn();
    }
    return {small.reading(), large.reading()};
}
