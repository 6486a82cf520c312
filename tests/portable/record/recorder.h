/* The recorder makes one recording. It plays each frame as it writes it, and runs Bullet alongside
 * for the hover character's body and the crates. */
#ifndef TREAD_TESTS_RECORDER_H
#define TREAD_TESTS_RECORDER_H

#include "portable/replayer.h"
#include "random_input.h"
#include "support/box_body.h"

/* The summary of what an actor has done so far. An actor is one instance of a controller. */
typedef struct Coverage {
    uint32_t events;   /* The TreadEvent bits that have been raised. */
    uint32_t gaits;    /* A bit for each TreadGait that has been used. */
    int ticks_carried; /* The number of ticks spent on a moving platform. */
    double distance;   /* Distance covered, in m. */
} Coverage;

typedef struct Recorder {
    Tape tape;
    Replayer replayer;
    Physics *physics;
    Random random;
    TreadVec3 centre; /* The centre of the area in which actors spawn. */
    /* Half the spawn area's width, in m. An actor twice as far from the centre respawns. */
    double half_extent;
    TreadBodyId last_id;
    BoxBody bodies[MAX_MOVING]; /* The definition of each of the frame's moving bodies. */
    Frame frame;
    int ticks;
    double time;
    Coverage coverage[ACTORS];
} Recorder;

void recorder_open(Recorder *recorder, const char *path, TreadVec3 centre, double half_extent);
void recorder_close(Recorder *recorder);

/* Adds a static shape. Its position is relative to the centre, and the recorder chooses its id. */
void recorder_add(Recorder *recorder, Shape shape);

/* Adds a box, relative to the centre. The box moves if it has a velocity or is a dynamic body. */
void recorder_add_box(Recorder *recorder, BoxBodyDef def, ShapeForm form);

/* Records one more frame. No shape may be added after the first frame. */
void recorder_record_frame(Recorder *recorder);

#endif
