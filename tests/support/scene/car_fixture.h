/* A car on a stage. Every tick is checked for overlap and for crossing. */
#ifndef TREAD_TESTS_CAR_FIXTURE_H
#define TREAD_TESTS_CAR_FIXTURE_H

#include "testbed.h"

typedef struct CarFixture {
    Testbed *testbed;
    TreadCarTuning tuning;
    TreadCarCommand command;
    TreadCar state;

    /* In the scene's own coordinates. */
    TreadVec3 at, velocity, moved;
    TreadQuat rotation;
    double yaw, pitch, slide; /* degrees */
    double speed;
    bool grounded;

    /* Since the spawn. */
    int air_ticks, hits, landings;
    double highest, hardest;
    uint32_t events;
} CarFixture;

TreadCarTuning preset_car(const char *name);

#define EACH_CAR(name) EACH(const char *, name, "default", "sedan")
#define EACH_CAR_RATE(hz) EACH(double, hz, 30, 60, 120, 240)

/* 4 km across, with its top at y = 0. */
void add_large_floor(Testbed *testbed);

/* One with an id is also a body in the world. */
TreadStatus try_spawn_car(CarFixture *car, Testbed *testbed, TreadCarTuning tuning, TreadVec3 at,
                          double yaw_degrees, TreadBodyId id);
CarFixture spawn_car(Testbed *testbed, const char *preset, TreadVec3 at, double yaw_degrees);

void tick_cars(CarFixture *cars, size_t count);
static inline void car_tick(CarFixture *car) { tick_cars(car, 1); }
void drive_for(CarFixture *car, double seconds);

/* Toward -Z. It fails after a minute. */
void drive_past(CarFixture *car, double z);

/* Sets its speed along its heading, and takes away its drag, so that it coasts on. */
void coast_at(CarFixture *car, double speed);
void push_car(CarFixture *car, TreadVec3 velocity);

/* The chassis, less the overlap that is allowed. */
OrientedBox chassis_of(TreadPose pose, const TreadCarTuning *tuning);

#endif
