/* A recording holds every input of a game: its shapes, and then its frames, each list ended by a
 * false flag. So a replay does no arithmetic of its own, and any difference is the library's. */
#ifndef TREAD_TESTS_RECORDING_H
#define TREAD_TESTS_RECORDING_H

#include "tape.h"

typedef enum ShapeForm { SHAPE_MESH, SHAPE_HULL, SHAPE_HEIGHTS } ShapeForm;

typedef struct Shape {
    ShapeForm form;
    TreadBody body;
    double radius;    /* A hull's rounding radius, in m. */
    uint32_t columns; /* The number of columns in a height field. */
    uint32_t count;
    float *numbers; /* A mesh's corners, a hull's points or a height field's heights. */
} Shape;

/* The first car has every option on, and the last is driven by the AI. */
enum { WALKERS = 5, CARS = 3 };
enum { FIRST_CAR = WALKERS, HOVER = FIRST_CAR + CARS, RIG, ACTORS };

#define MAX_MOVING 32

/* A request to spawn an actor. An actor that spawns in a frame does not step in that frame. */
typedef struct SpawnRequest {
    bool is_due;
    TreadVec3 feet;
} SpawnRequest;

/* All the input of one tick. */
typedef struct Frame {
    double dt;
    bool is_drawn; /* Whether the views are computed after this tick. */
    double blend;  /* The views' blend between the last two ticks, from 0 to 1. */
    uint32_t moving_count;
    TreadBody moving[MAX_MOVING]; /* Platforms and dynamic bodies, at the end of the tick. */
    SpawnRequest spawns[ACTORS];
    TreadWalkerCommand walkers[WALKERS];
    TreadCarCommand car;
    TreadHoverCommand hover;
    TreadBody hover_body;
    TreadXrCommand rig;
} Frame;

/* Each function writes one item, or reads one and returns false at the end of the list. After
 * reading a shape, free its `numbers`. */
bool tape_shape(Tape *tape, Shape *shape);
bool tape_frame(Tape *tape, Frame *frame);

void tape_end_list(Tape *tape);

#endif
