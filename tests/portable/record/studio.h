/* Makes one recording. It plays each frame as it writes it, and runs Bullet alongside for the hover
 * character's body and the crates. */
#ifndef TREAD_TESTS_STUDIO_H
#define TREAD_TESTS_STUDIO_H

#include "players.h"
#include "portable/theatre.h"
#include "support/props.h"

/* What an actor has been through. */
typedef struct Tally {
    uint32_t events;   /* TreadEvent bits */
    uint32_t gaits;    /* a bit for each TreadGait */
    int ticks_carried; /* on a platform */
    double distance;   /* m */
} Tally;

typedef struct Studio {
    Tape tape;
    Theatre theatre;
    Physics *physics;
    Random random;
    TreadVec3 centre; /* actors spawn near here... */
    double reach;     /* ...within this many metres, and are brought back from twice as far */
    TreadBodyId last_id;
    Prop props[MAX_MOVING]; /* one for each of the frame's moving bodies */
    Frame frame;
    int ticks;
    double time;
    Tally tallies[ACTORS];
} Studio;

void studio_open(Studio *studio, const char *path, TreadVec3 centre, double reach);
void studio_close(Studio *studio);

/* Its position is from the centre, and its id is chosen here. */
void studio_add(Studio *studio, Shape shape);

/* A box, from the centre. It moves if the plan does, or if it is loose. */
void studio_add_box(Studio *studio, PropPlan plan, ShapeForm form);

/* One more frame. No shape may follow. */
void studio_record(Studio *studio);

#endif
