/* The testbed is a small level with a walker in it. A scene test builds the level in level
 * coordinates, with +Y up and near the origin. The test runs in several settings, which change the
 * level's form, its place in the world and its engine, and must not change the outcome. Every tick
 * is checked for overlap and for tunnelling. */
#ifndef TREAD_TESTS_TESTBED_H
#define TREAD_TESTS_TESTBED_H

#include "physics.h"
#include "support/box_body.h"

typedef enum SolidForm {
    AS_MESH,   /* Each face is two triangles, wound outward. */
    AS_SHARDS, /* Each face is cut into many triangles, wound at random. */
    AS_HULLS   /* Each solid is a convex body. */
} SolidForm;

typedef struct Setting {
    const char *name;
    SolidForm form;
    TreadVec3 position; /* The level's position in the world. */
    TreadVec3 up;
    double turn_degrees;
    const char *engine; /* The engine that holds the solids, or NULL for the built-in world. */
} Setting;

#define MAX_TESTBED_MESHES 4
#define MAX_TESTBED_BODIES 12

typedef struct Testbed {
    const Setting *setting;
    TreadWalkerTuning tuning;
    TreadWalkerCommand command;
    double yaw_degrees;
    bool may_be_crushed;
    double hz;

    /* The walker's state after the last tick, in level coordinates. */
    TreadVec3 feet, velocity;
    TreadVec3 displacement; /* The feet's displacement in the last tick. */
    bool grounded;
    TreadWalker walker;

    /* The totals and extremes since the spawn. */
    int ticks, air_ticks, jumps, landings;
    double highest, lowest;
    uint32_t events; /* Every TreadEvent bit that has been raised. */

    double time; /* The time that box bodies move by, in s. */
    BoxBody bodies[MAX_TESTBED_BODIES];
    size_t body_count;
    TreadPose pose;
    Checker checker;
    size_t committed_triangles;
    Random random;
    TreadMesh *meshes[MAX_TESTBED_MESHES];
    Physics *physics;
    TreadWorld *world;
    TreadQuery *query;
} Testbed;

/* Defines a quick test whose body runs once in each setting, with a new `testbed`. */
#define SCENE_TEST(name)                                                                           \
    static void name##_scene(Testbed *testbed);                                                    \
    TEST(name) { run_in_settings(name##_scene, ALL_SETTINGS); }                                    \
    static void name##_scene(Testbed *testbed)

/* Defines a scene test that is too slow to run in every setting in the quick set. One setting is a
 * quick test, and the others are a long test. */
#define SLOW_SCENE_TEST(name)                                                                      \
    static void name##_scene(Testbed *testbed);                                                    \
    TEST(name) { run_in_settings(name##_scene, QUICK_SETTING); }                                   \
    LONG_TEST(name##_in_the_other_settings) { run_in_settings(name##_scene, OTHER_SETTINGS); }     \
    static void name##_scene(Testbed *testbed)

typedef enum SettingChoice { ALL_SETTINGS, QUICK_SETTING, OTHER_SETTINGS } SettingChoice;

/* Skips the test if TREAD_SETTING leaves none of the chosen settings. */
void run_in_settings(void (*scene)(Testbed *testbed), SettingChoice choice);

#define EACH_RATE(hz) EACH(double, hz, 30, 60, 144, 500)

/* Restarts the testbed with an empty level, the default tuning and 60 Hz, and describes the
 * case. */
__attribute__((format(printf, 2, 3))) void testbed_reset(Testbed *testbed, const char *format, ...);

/* Adds the solid that a convex outline makes when it is extruded along a vector. */
void add_prism(Testbed *testbed, const TreadVec3 *outline, int count, TreadVec3 along);
void add_box(Testbed *testbed, TreadVec3 min, TreadVec3 max);

/* Adds a floor 200 m across, with its top at y = 0. */
void add_floor(Testbed *testbed);

/* Adds a wall 3 m high, with one face on the line between two points and its thickness to the right
 * of that line. */
void add_wall(Testbed *testbed, double x0, double z0, double x1, double z1);

/* Adds a ramp 120 m wide. The ramp rises toward -Z from y = 0 at z = `start`, and ends in a
 * horizontal top that is `top_length` long. */
void add_slope(Testbed *testbed, double start, double degrees, double height, double top_length);

const BoxBody *add_box_body(Testbed *testbed, BoxBodyDef def);
void remove_last_box_body(Testbed *testbed);

/* Returns the walker's feet in a box body's own coordinates. */
TreadVec3 feet_on(const Testbed *testbed, const BoxBody *box_body);

/* These functions convert between level coordinates and the world. */
TreadVec3 point_to_world(const Testbed *testbed, TreadVec3 point);
TreadVec3 point_from_world(const Testbed *testbed, TreadVec3 point);
TreadVec3 vector_from_world(const Testbed *testbed, TreadVec3 vector);

/* Puts the triangles that were added since the last call into the world, as one mesh. */
void testbed_commit_triangles(Testbed *testbed);

/* Runs the level's part of a tick: commits new triangles, and moves the box bodies. */
void testbed_advance(Testbed *testbed);

TreadStatus try_spawn(Testbed *testbed, TreadVec3 feet);
void spawn(Testbed *testbed, TreadVec3 feet);
void tick(Testbed *testbed);
void run_for(Testbed *testbed, double seconds);

/* Both functions fail the test after a simulated minute. */
void run_until_grounded(Testbed *testbed, bool grounded);
void run_until_past(Testbed *testbed, double z);

void push(Testbed *testbed, TreadVec3 velocity);

/* Holds jump for one tick. */
void tap_jump(Testbed *testbed);

/* Holds the stick forward, with this walking speed and an acceleration that reaches it at once. */
void walk_at(Testbed *testbed, double speed);

double speed_of_last_tick(const Testbed *testbed);

#endif
