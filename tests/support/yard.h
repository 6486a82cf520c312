/* A running physics engine, with loose bodies and players in it. */
#ifndef TREAD_TESTS_YARD_H
#define TREAD_TESTS_YARD_H

#include "physics.h"
#include "test.h"

/* A hover character or a walker. */
typedef struct Actor {
    bool is_hover;
    TreadHoverTuning tuning;
    TreadWalkerTuning walker_tuning;
    TreadWalkerCommand command;
    TreadHover hover;
    TreadWalker walker;
    TreadBody body; /* a hover's */

    TreadVec3 feet, velocity;
    bool grounded;
    double tilt, highest; /* degrees; m */
    int jumps, grabs, drops;
} Actor;

typedef struct Yard {
    const char *engine;
    Physics *physics;
    TreadQuery *query;
    double hz, time;
    Actor actors[2];
    size_t actor_count;
    TreadBodyId deck; /* optional: it is driven from the origin at the next */
    TreadVec3 deck_velocity;
} Yard;

/* Defines a test that plays a scene in every engine that is built in. */
#define YARD_SCENE(name)                                                                           \
    static void name##_scene(Yard *yard);                                                          \
    TEST(name) { play_in_every_engine(name##_scene); }                                             \
    static void name##_scene(Yard *yard)

void play_in_every_engine(void (*scene)(Yard *yard));

/* Starts again at 60 Hz with a thin mesh floor at y = 0, and says which case this is. */
__attribute__((format(printf, 2, 3))) void yard_reset(Yard *yard, const char *format, ...);

/* It is loose if it has a mass, and kinematic if that is negative. */
TreadBodyId yard_add_box(Yard *yard, TreadPose pose, TreadVec3 size, double mass);

/* A cube that stands on a point. */
TreadBodyId yard_add_crate(Yard *yard, TreadVec3 foot, double size, double mass);

/* Set its tuning, and then spawn it. */
Actor *yard_add_actor(Yard *yard, bool is_hover);
void yard_spawn(Yard *yard, Actor *actor, TreadVec3 feet);
Actor *yard_spawn_new(Yard *yard, bool is_hover, TreadVec3 feet);

TreadBody yard_read(const Yard *yard, TreadBodyId id);
void yard_tick(Yard *yard);
void yard_run(Yard *yard, double seconds);
void yard_tap(Yard *yard, TreadButton *button);

#endif
