/* One of each controller and autopilot, on random input in a small yard full of moving things. */
#ifndef TREAD_TESTS_TROUPE_H
#define TREAD_TESTS_TROUPE_H

#include "props.h"

/* One of each type that can be encoded. */
typedef struct Cast {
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
} Cast;

/* The functions of one member of a cast. */
typedef struct Codec {
    const char *name;
    size_t offset, size;
    uint64_t (*hash)(const Cast *cast);
    TreadStatus (*encode)(const Cast *cast, void *bytes, size_t capacity, size_t *size);
    TreadStatus (*decode)(Cast *cast, const void *bytes, size_t size, size_t *used);
} Codec;

#define CODEC_COUNT 10
extern const Codec CODECS[CODEC_COUNT];

typedef struct Bytes {
    uint8_t at[TREAD_MAX_ENCODED];
    size_t size;
} Bytes;

Bytes encoded(const Codec *codec, const Cast *cast);

/* All that a rollback restores. */
typedef struct Moment {
    Cast cast;
    TreadBody hover_body; /* the troupe integrates it, as an engine would */
    Random random;
    long tick;
} Moment;

#define TROUPE_PROPS 16
#define TROUPE_DT (1.0 / 60)

typedef struct Troupe {
    TreadWorld *world;
    TreadQuery *query;
    Prop props[TROUPE_PROPS];
    TreadInput input; /* the pilot sets every action that it uses in each tick */
    bool is_moving;   /* the props are */
    Moment now;
} Troupe;

void troupe_open(Troupe *troupe, uint64_t seed, bool is_moving);
void troupe_close(Troupe *troupe);
void troupe_tick(Troupe *troupe);

/* As it is after some ticks among moving props. */
Cast played_cast(int ticks);

/* As a game would: it copies the states, puts the props where they were, and publishes. */
void troupe_restore(Troupe *troupe, const Moment *moment);

/* Steps each state once with the commands that it has, and gives the first failure. */
TreadStatus troupe_step(Troupe *troupe);

#endif
