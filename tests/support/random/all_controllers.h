/* This fixture runs one of each controller and autopilot, on random input in a small walled level
 * with moving platforms and volumes. */
#ifndef TREAD_TESTS_ALL_CONTROLLERS_H
#define TREAD_TESTS_ALL_CONTROLLERS_H

#include "support/box_body.h"

/* One value of each type that can be encoded. */
typedef struct StateSet {
    TreadMover mover;
    TreadWalker walker;
    TreadWalkerCommand walker_command;
    TreadHover hover;
    TreadXr xr;
    TreadXrCommand xr_command;
    TreadCar car;
    TreadCarCommand car_command;
    TreadPilot pilot;   /* The autopilot that steers the mover. */
    TreadDriver driver; /* The AI driver, which drives the car for half of the time. */
} StateSet;

/* The hash, encode and decode functions for one member of a StateSet. */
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

/* Everything that a rollback restores. */
typedef struct Snapshot {
    StateSet states;
    TreadBody hover_body; /* The hover character's body, which the fixture integrates. */
    Random random;
    long tick;
} Snapshot;

#define ALL_CONTROLLERS_BODIES 16
#define ALL_CONTROLLERS_DT (1.0 / 60)

typedef struct AllControllers {
    TreadWorld *world;
    TreadQuery *query;
    BoxBody bodies[ALL_CONTROLLERS_BODIES];
    /* The pilot's input. It needs no restoring, as each tick sets every action. */
    TreadInput input;
    bool is_moving; /* Whether the box bodies move. */
    Snapshot now;
} AllControllers;

void all_controllers_open(AllControllers *all, uint64_t seed, bool is_moving);
void all_controllers_close(AllControllers *all);
void all_controllers_tick(AllControllers *all);

/* Returns the states after some ticks of random input among moving bodies. */
StateSet states_after(int ticks);

/* Rolls back as a game would: copies the states, puts the box bodies where they were, and
 * publishes. */
void all_controllers_restore(AllControllers *all, const Snapshot *snapshot);

/* Steps each state once with the present commands, and returns the first failure. */
TreadStatus all_controllers_step(AllControllers *all);

#endif
