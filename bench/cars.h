/* What the engines of the `car` workload share: the car and its driver. */
#ifndef TREAD_BENCH_CARS_H
#define TREAD_BENCH_CARS_H

#include "bench.h"

/* The sedan preset, which every engine's car is set up to match. */
TreadCarTuning sedan();

/* Steers for an input's heading, at its speed. */
TreadCarCommand drive_toward(const Input &input, double yaw, double speed);

/* Standing against a wall or lying on its roof is no work for a car, so it is put back. */
class StallWatch {
public:
    /* Call once a tick. */
    bool has_stalled(double speed);

private:
    double slow_seconds = 0;
};

/* Places that a car can drive to from the level's spawn, with room to face -Z. */
std::vector<TreadVec3> find_car_spawns(const Level &level, size_t count);

MakeEngine make_tread_cars, make_bullet_cars;

#endif
