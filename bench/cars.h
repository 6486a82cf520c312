/* What the engines of the `car` workload share: the car and its driver. */
#ifndef TREAD_BENCH_CARS_H
#define TREAD_BENCH_CARS_H

#include "bench.h"

/* The sedan preset, which every engine's car is set up to match. */
TreadCarTuning sedan_tuning();

/* Returns the command that steers toward an input's heading, at the input's speed. */
TreadCarCommand drive_toward(const Input &input, double yaw, double speed);

/* A car that stands against a wall or lies on its roof costs little time, so it is respawned. */
class StallDetector {
public:
    /* Call once a tick. */
    bool has_stalled(double speed);

private:
    double slow_seconds = 0;
};

/* Returns positions that a car can drive to from the level's spawn, with room to face -Z. */
std::vector<TreadVec3> find_car_spawns(const Level &level, size_t count);

MakeEngine make_tread_cars, make_bullet_cars;

#endif
