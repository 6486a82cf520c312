/* The car fixture is a car on a testbed. Every tick is checked for overlap and for tunnelling. */
#ifndef TREAD_TESTS_CAR_FIXTURE_H
#define TREAD_TESTS_CAR_FIXTURE_H

#include "testbed.h"

typedef struct CarFixture {
    Testbed *testbed;
    TreadCarTuning tuning;
    TreadCarCommand command;
    TreadCar state;

    /* The car's state after the last tick, in level coordinates. */
    TreadVec3 position, velocity, displacement;
    TreadVec3 sag; /* How far the suspension has moved the body from `position`. */
    TreadQuat rotation;
    double yaw, pitch, slide; /* The heading, the pitch and the slip angle, in degrees. */
    double speed;
    bool grounded;

    /* The totals and maxima since the spawn. */
    int air_ticks, hits, landings;
    double highest, hardest_impact;
    uint32_t events;
} CarFixture;

TreadCarTuning preset_car(const char *name);

#define EACH_CAR(name) EACH(const char *, name, "default", "sedan")
#define EACH_CAR_PRESET(name) EACH(const char *, name, "default", "sedan", "drift")
#define EACH_CAR_RATE(hz) EACH(double, hz, 30, 60, 120, 240)

/* Adds a floor 4 km across, with its top at y = 0. */
void add_large_floor(Testbed *testbed);

/* A car that is given an id is also added to the world as a body. */
TreadStatus try_spawn_car(CarFixture *car, Testbed *testbed, TreadCarTuning tuning,
                          TreadVec3 position, double yaw_degrees, TreadBodyId id);
CarFixture spawn_car(Testbed *testbed, const char *preset, TreadVec3 position, double yaw_degrees);

void tick_cars(CarFixture *cars, size_t count);
static inline void car_tick(CarFixture *car) { tick_cars(car, 1); }
void drive_for(CarFixture *car, double seconds);

/* Drives until the car's Z is at most `z`. The test fails after a simulated minute. */
void drive_past(CarFixture *car, double z);

/* Sets the car's speed along its heading, and removes its drag so that it coasts. */
void coast_at(CarFixture *car, double speed);
void push_car(CarFixture *car, TreadVec3 velocity);

/* Returns the chassis's box, shrunk by the overlap that is allowed. */
OrientedBox chassis_of(TreadPose pose, const TreadCarTuning *tuning);

#endif
