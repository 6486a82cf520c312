/* The sandbox is a running physics engine, with dynamic bodies and characters in it. */
#ifndef TREAD_TESTS_SANDBOX_H
#define TREAD_TESTS_SANDBOX_H

#include "physics.h"
#include "support/test.h"

/* An actor is a hover character or a walker. */
typedef struct Actor {
    bool is_hover;
    TreadHoverTuning tuning;
    TreadWalkerTuning walker_tuning;
    TreadWalkerCommand command;
    TreadHover hover;
    TreadWalker walker;
    TreadBody body; /* A hover character's rigid body, in world space. */
    bool wants_report;
    TreadReport report; /* A hover character's last report, if it wants one. */

    TreadVec3 feet, velocity; /* These and the tilt are in the sandbox's frame. */
    bool grounded;
    double tilt, highest; /* The tilt in degrees, and the feet's greatest height in m. */
    double max_tilt;      /* The greatest tilt so far, in degrees. */
    int jumps, grabs, drops;
} Actor;

typedef struct Sandbox {
    const char *engine;
    Physics *physics;
    TreadQuery *query;
    double hz, time;
    Actor actors[2];
    size_t actor_count;
    /* An optional kinematic body that moves from `platform_start` at `platform_velocity`. */
    TreadBodyId platform;
    TreadVec3 platform_start, platform_velocity;
    /* The rotation from the coordinates that the sandbox's functions take to the world's. The
     * engine's gravity turns with it. */
    TreadQuat frame;
} Sandbox;

/* Each defines a test whose body runs once in every engine that is built in, with a new
 * `sandbox`. */
#define ENGINE_TEST(name) DEFINE_ENGINE_TEST(name, TEST_IS_QUICK)
#define LONG_ENGINE_TEST(name) DEFINE_ENGINE_TEST(name, TEST_IS_LONG)

#define DEFINE_ENGINE_TEST(name, length)                                                           \
    static void name##_scene(Sandbox *sandbox);                                                    \
    DEFINE_TEST(name, length) { run_in_every_engine(name##_scene); }                               \
    static void name##_scene(Sandbox *sandbox)

void run_in_every_engine(void (*scene)(Sandbox *sandbox));

/* Restarts the sandbox at 60 Hz with a thin mesh floor at y = 0, and describes the case. */
__attribute__((format(printf, 2, 3))) void sandbox_reset(Sandbox *sandbox, const char *format, ...);

/* Restarts the sandbox with such a floor, in a frame that is turned about a horizontal axis. */
void sandbox_reset_turned(Sandbox *sandbox, TreadQuat frame);

/* Restarts the sandbox at 60 Hz with nothing in it. */
void sandbox_clear(Sandbox *sandbox);

/* Adds any solid, and syncs the engine. */
TreadBodyId sandbox_add(Sandbox *sandbox, Solid solid);

/* Adds a box that is dynamic if `mass` is positive, static if it is 0, and kinematic if it is
 * negative. */
TreadBodyId sandbox_add_box(Sandbox *sandbox, TreadPose pose, TreadVec3 size, double mass);

/* Adds a static mesh. Each three corners are a triangle, anticlockwise about its front. */
void sandbox_add_mesh(Sandbox *sandbox, const TreadVec3 *corners, size_t count);

/* Adds a convex volume, such as water, to the engine's own world. */
TreadBodyId sandbox_add_volume(Sandbox *sandbox, TreadBody body, TreadConvex shape);

/* Adds a cube with the centre of its bottom face at `foot`. */
TreadBodyId sandbox_add_crate(Sandbox *sandbox, TreadVec3 foot, double size, double mass);

/* Adds an actor without spawning it, so that a test can change its tuning before sandbox_spawn. */
Actor *sandbox_add_actor(Sandbox *sandbox, bool is_hover);
void sandbox_spawn(Sandbox *sandbox, Actor *actor, TreadVec3 feet);
Actor *sandbox_spawn_new(Sandbox *sandbox, bool is_hover, TreadVec3 feet);

/* Spawns a hover character whose `up` is given in world space. Returns false if it has no room. */
bool sandbox_try_spawn(Sandbox *sandbox, Actor *actor, TreadVec3 feet, TreadVec3 up);

/* Adds to the velocity of a hover character's body. */
void sandbox_push(Sandbox *sandbox, const Actor *actor, TreadVec3 velocity);

TreadBody sandbox_read(const Sandbox *sandbox, TreadBodyId id);
void sandbox_tick(Sandbox *sandbox);
void sandbox_run(Sandbox *sandbox, double seconds);
void sandbox_tap(Sandbox *sandbox, TreadButton *button);

#endif
