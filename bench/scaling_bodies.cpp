/* Scaling with bodies: walkers among separate boxes at a fixed density. A tenth of the boxes slide
 * to and fro. */
#include "random_walkers.h"
#include "scaling.h"

namespace {

constexpr size_t WALKERS = 256;
constexpr size_t SLICE_TICKS = 60;
constexpr double SPACING = 4; /* The distance from one box to the next, in m. */
constexpr size_t ONE_MOVES_IN = 10;

Level make_floor(float half) {
    return {"",
            {-half, 0, -half, -half, 0, half, half, 0, half, half, 0, -half},
            {0, 1, 2, 0, 2, 3},
            {},
            {}};
}

class BoxScene {
public:
    explicit BoxScene(size_t boxes_a_side)
        : side(boxes_a_side), world(make_floor(static_cast<float>(half_side() + 10))),
          walkers(add_boxes(), WALKERS, half_side()) {}

    void run_slice() {
        TreadQuery *query = world.query();
        for (size_t tick = 0; tick < SLICE_TICKS; tick++) {
            const double start = cpu_seconds();
            move_boxes();
            const double middle = cpu_seconds();
            walkers.steer();
            walkers.step({nullptr, nullptr, &query, 1});
            moving_seconds += middle - start;
            seconds += cpu_seconds() - middle;
        }
    }

    ScalingRow row() const {
        return {"boxes-" + std::to_string(side * side), walkers.result(seconds),
                "moving a box takes " + format_fixed(1e6 * moving_seconds / moves, 2) + " us"};
    }

private:
    double half_side() const { return SPACING * static_cast<double>(side) / 2; }

    TreadPose pose_of(size_t box) const {
        const size_t row = box / side;
        const double slide = box % ONE_MOVES_IN == 0 ? sin(2 * time + static_cast<double>(box)) : 0;
        return {{SPACING * static_cast<double>(box % side) - half_side() + slide, 0.5,
                 SPACING * static_cast<double>(row) - half_side()},
                {0, 0, 0, 1}};
    }

    TreadQuery *add_boxes() {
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
    RandomWalkers walkers;
};

} // namespace

std::vector<ScalingRow> scale_bodies(bool is_quick) {
    BoxScene small(32);
    BoxScene large(100);
    for (int slice = 0; slice < (is_quick ? 2 : 40); slice++) {
        small.run_slice();
        large.run_slice();
    }
    return {small.row(), large.row()};
}
