/* Makes one recording. It plays each frame as it writes it, and runs Bullet alongside for the hover
 * character's body and the crates. */
#ifndef TREAD_TESTS_RECORDER_H
#define TREAD_TESTS_RECORDER_H

#include "portable/replayer.h"
#include "random_input.h"
#include "support/box_body.h"

/* What an actor has been through. */
typedef struct Coverage {
    uint32_t events;   /* TreadEvent bits */
    uint32_t gaits;    /* a bit for each TreadGait */
    int ticks_carried; /* on a platform */
    double distance;   /* m */
} Coverage;

typedef struct Recorder {
    Tape tape;
    Replayer replayer;
    Physics *physics;
    Random random;
    TreadVec3 centre; /* actors spawn near here... */
    double reach;     /* ...within this many metres, and are brought back from twice as far */
    TreadBodyId last_id;
    BoxBody bodies[MAX_MOVING]; /* one for each of the frame's moving bodies */
    Frame frame;
    int ticks;
    double time;
    Coverage coverage[ACTORS];
} Recorder;

void recorder_open(Recorder *recorder, const char *path, TreadVec3 centre, double reach);
void recorder_close(Recorder *recorder);

/* Its position is from the centre, and its id is chosen here. */
void recorder_add(Recorder *recorder, Shape shape);

/* A box, from the centre. It moves if the plan does, or if it is loose. */
void recorder_add_box(Recorder *recorder, BoxBodyDef def, ShapeForm form);

/* One more frame. No shape may follow. */
void recorder_record_frame(Recorder *recorder);

#endif
