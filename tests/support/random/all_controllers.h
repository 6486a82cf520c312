/* One of each controller and autopilot, on random input in a small yard full of moving things. */
#ifndef TREAD_TESTS_ALL_CONTROLLERS_H
#define TREAD_TESTS_ALL_CONTROLLERS_H

#include "support/box_body.h"

/* One of each type that can be encoded. */
typedef struct StateSet {
    TreadMover mover;
    TreadWalker walker;
    TreadWalkerCommand walker_command;
    TreadHover hover;
    TreadXr xr;
    TreadXrCommand xr_command;
    TreadCar car;
    TreadCarCommand car_command;
    TreadPilot pilot;   /* of the mover */
    TreadDriver driver; /* of the car, for half of the time */
} StateSet;

/* The functions of one member of a cast. */
typedef struct Codec {
    const char *name;
    size_t offset, size;
    uint64_t (*hash)(const StateSet *states);
    TreadStatus (*encode)(const StateSet *states, void *bytes, size_t capacity, size_t *size);
    TreadStatus (*decode)(StateSet *states, const void *bytes, size_t size, size_t *used);
} Codec;

#define CODEC_COUNT 10
extern const Codec CODECS[CODEC_COUNT];

typedef struct Bytes {
    uint8_t at[TREAD_MAX_ENCODED];
    size_t size;
} Bytes;

Bytes encoded(const Codec *codec, const StateSet *states);

/* All that a rollback restores. */
typedef struct Snapshot {
    StateSet states;
    TreadBody hover_body; /* the troupe integrates it, as an engine would */
    Random random;
    long tick;
} Snapshot;

#define ALL_CONTROLLERS_BODIES 16
#define ALL_CONTROLLERS_DT (1.0 / 60)

typedef struct AllControllers {
    TreadWorld *world;
    TreadQuery *query;
    BoxBody bodies[ALL_CONTROLLERS_BODIES];
    TreadInput input; /* the pilot sets every action that it uses in each tick */
    bool is_moving;   /* the props are */
    Snapshot now;
} AllControllers;

void all_controllers_open(AllControllers *all, uint64_t seed, bool is_moving);
void all_controllers_close(AllControllers *all);
void all_controllers_tick(AllControllers *all);

/* As it is after some ticks among moving props. */
StateSet states_after(int ticks);

/* As a game would: it copies the states, puts the props where they were, and publishes. */
void all_controllers_restore(AllControllers *all, const Snapshot *snapshot);

/* Steps each state once with the commands that it has, and gives the first failure. */
TreadStatus all_controllers_step(AllControllers *all);

#endif
