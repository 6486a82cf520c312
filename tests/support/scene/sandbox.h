/* A running physics engine, with loose bodies and players in it. */
#ifndef TREAD_TESTS_SANDBOX_H
#define TREAD_TESTS_SANDBOX_H

#include "physics.h"
#include "support/test.h"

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

typedef struct Sandbox {
    const char *engine;
    Physics *physics;
    TreadQuery *query;
    double hz, time;
    Actor actors[2];
    size_t actor_count;
    TreadBodyId deck; /* optional: it is driven from the origin at the next */
    TreadVec3 deck_velocity;
} Sandbox;

/* Defines a test that plays a scene in every engine that is built in. */
#define ENGINE_TEST(name) DEFINE_ENGINE_TEST(name, TEST_IS_QUICK)
#define LONG_ENGINE_TEST(name) DEFINE_ENGINE_TEST(name, TEST_IS_LONG)

#define DEFINE_ENGINE_TEST(name, length)                                                           \
    static void name##_scene(Sandbox *sandbox);                                                    \
    DEFINE_TEST(name, length) { run_in_every_engine(name##_scene); }                               \
    static void name##_scene(Sandbox *sandbox)

void run_in_every_engine(void (*scene)(Sandbox *sandbox));

/* Starts again at 60 Hz with a thin mesh floor at y = 0, and says which case this is. */
__attribute__((format(printf, 2, 3))) void sandbox_reset(Sandbox *sandbox, const char *format, ...);

/* It is loose if it has a mass, and kinematic if that is negative. */
TreadBodyId sandbox_add_box(Sandbox *sandbox, TreadPose pose, TreadVec3 size, double mass);

/* A cube that stands on a point. */
TreadBodyId sandbox_add_crate(Sandbox *sandbox, TreadVec3 foot, double size, double mass);

/* Set its tuning, and then spawn it. */
Actor *sandbox_add_actor(Sandbox *sandbox, bool is_hover);
void sandbox_spawn(Sandbox *sandbox, Actor *actor, TreadVec3 feet);
Actor *sandbox_spawn_new(Sandbox *sandbox, bool is_hover, TreadVec3 feet);

TreadBody sandbox_read(const Sandbox *sandbox, TreadBodyId id);
void sandbox_tick(Sandbox *sandbox);
void sandbox_run(Sandbox *sandbox, double seconds);
void sandbox_tap(Sandbox *sandbox, TreadButton *button);

#endif
