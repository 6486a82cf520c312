/* A recording holds every input of a game: its shapes, and then its frames, each list ended by a
 * false flag. So a replay does no arithmetic of its own, and any difference is the library's. */
#ifndef TREAD_TESTS_RECORDING_H
#define TREAD_TESTS_RECORDING_H

#include "tape.h"

typedef enum ShapeForm { SHAPE_MESH, SHAPE_HULL, SHAPE_HEIGHTS } ShapeForm;

typedef struct Shape {
    ShapeForm form;
    TreadBody body;
    double radius;    /* of a hull */
    uint32_t columns; /* of heights */
    uint32_t count;
    float *numbers; /* the corners, points or heights */
} Shape;

/* The last car is driven by the AI. */
enum { WALKERS = 3, CARS = 2 };
enum { FIRST_CAR = WALKERS, HOVER = FIRST_CAR + CARS, RIG, ACTORS };

#define MAX_MOVING 32

/* An actor that spawns in a frame does not step in it. */
typedef struct Entry {
    bool is_due;
    TreadVec3 feet;
} Entry;

/* One tick. */
typedef struct Frame {
    double dt;
    bool is_drawn; /* views are taken after it... */
    double blend;  /* ...this far toward the next */
    uint32_t moving_count;
    TreadBody moving[MAX_MOVING]; /* platforms and loose bodies, as the tick leaves them */
    Entry entries[ACTORS];
    TreadWalkerCommand walkers[WALKERS];
    TreadCarCommand car;
    TreadHoverCommand hover;
    TreadBody hover_body;
    TreadXrCommand rig;
} Frame;

/* These write, or else read and return false at the end of the list. Free the numbers that were
 * read. */
bool tape_shape(Tape *tape, Shape *shape);
bool tape_frame(Tape *tape, Frame *frame);

void tape_end_list(Tape *tape);

#endif
