#include "random_walkers.h"

constexpr double CAST_HEIGHT = 20; /* A height above all ground in these levels, in m. */

RandomWalkers::RandomWalkers(TreadQuery *query, size_t count, double half_side_length)
    : half_side(half_side_length), walkers(count), commands(count) {
    const TreadConvex base = tread_sphere(tuning.radius + 0.01);
    for (size_t i = 0; i < count; i++) {
        const TreadPose above{{random.between(-half_side, half_side), CAST_HEIGHT,
                               random.between(-half_side, half_side)},
                              {0, 0, 0, 1}};
        TreadHit ground;
        check(tread_cast_convex(query, &base, above, {0, -2 * CAST_HEIGHT, 0},
                                tread_default_filter(), &ground));
        const TreadVec3 feet{above.position.x,
                             CAST_HEIGHT * (1 - 2 * ground.fraction) - tuning.radius,
                             above.position.z};
        check(tread_walker_spawn(&walkers[i], &tuning, tread_spawn_at(feet), query));
        commands[i].forward = 1;
        commands[i].yaw = random.between(-TREAD_PI, TREAD_PI);
    }
}

void RandomWalkers::steer() {
    for (size_t i = 0; i < walkers.size(); i++) {
        const TreadVec3 at = walkers[i].mover.position;
        if (fabs(at.x) > half_side || fabs(at.z) > half_side) {
            commands[i].yaw = atan2(at.x, at.z);
        } else if (random.between(0, 1.25) < DT) {
            commands[i].yaw = random.between(-TREAD_PI, TREAD_PI);
        }
    }
}

void RandomWalkers::step(const TreadJobs &jobs) {
    check(tread_walker_step_all(walkers.data(), &tuning, commands.data(),
                                static_cast<uint32_t>(walkers.size()), &jobs, DT));
    ticks++;
}

Result RandomWalkers::result(double seconds) const {
    const auto count = static_cast<double>(walkers.size());
    double distance = 0;
    for (const TreadWalker &walker : walkers) {
        distance += walker.motion.ground_distance;
    }
    return {seconds * 1e6 / (count * static_cast<double>(ticks)), distance / count, 0};
}
