/* A car on a stage. Every tick is checked for overlap and for crossing. */
#ifndef TREAD_TESTS_GARAGE_H
#define TREAD_TESTS_GARAGE_H

#include "stage.h"

typedef struct Car {
    Stage *stage;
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
} Car;

TreadCarTuning preset_car(const char *name);

#define EACH_CAR(name) EACH(const char *, name, "default", "sedan")
#define EACH_CAR_RATE(hz) EACH(double, hz, 30, 60, 120, 240)

/* 4 km across, with its top at y = 0. */
void add_plain(Stage *stage);

/* One with an id is also a body in the world. */
TreadStatus try_park(Car *car, Stage *stage, TreadCarTuning tuning, TreadVec3 at,
                     double yaw_degrees, TreadBodyId id);
Car park(Stage *stage, const char *preset, TreadVec3 at, double yaw_degrees);

void race_tick(Car *cars, size_t count);
static inline void car_tick(Car *car) { race_tick(car, 1); }
void drive_for(Car *car, double seconds);

/* Toward -Z. It fails after a minute. */
void drive_past(Car *car, double z);

/* Sets its speed along its heading, and takes away its drag, so that it coasts on. */
void launch(Car *car, double speed);
void push_car(Car *car, TreadVec3 velocity);

/* The chassis, less the overlap that is allowed. */
Block chassis_of(TreadPose pose, const TreadCarTuning *tuning);

#endif
