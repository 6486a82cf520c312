/* A small level with a walker in it. Scenes are written with +Y up near the origin, and each is
 * played in several settings that must not change its outcome. Every tick is checked for overlap
 * and for crossing. */
#ifndef TREAD_TESTS_TESTBED_H
#define TREAD_TESTS_TESTBED_H

#include "physics.h"
#include "support/box_body.h"

typedef enum Build {
    AS_MESH,   /* two triangles a face, wound outward */
    AS_SHARDS, /* cut into many triangles, wound at random */
    AS_HULLS   /* a convex body for each solid */
} Build;

typedef struct Setting {
    const char *name;
    Build build;
    TreadVec3 position; /* of the level in the world */
    TreadVec3 up;
    double turn_degrees;
    const char *engine; /* that holds the solids; NULL for the built-in world */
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

    /* The walker, in the scene's own coordinates. */
    TreadVec3 feet, velocity;
    TreadVec3 moved; /* in the last tick */
    bool grounded;
    TreadWalker walker;

    /* Since the spawn. */
    int ticks, air_ticks, jumps, landings;
    double highest, lowest;
    uint32_t events; /* all that there have been */

    double time; /* s, for the props */
    BoxBody bodies[MAX_TESTBED_BODIES];
    size_t body_count;
    TreadPose pose;
    Checker checker;
    size_t triangles_in_world;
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

/* Starts again with no level, the default tuning and 60 Hz, and says which case this is. */
__attribute__((format(printf, 2, 3))) void testbed_reset(Testbed *testbed, const char *format, ...);

/* A convex outline, drawn out along a vector. */
void add_prism(Testbed *testbed, const TreadVec3 *outline, int count, TreadVec3 along);
void add_box(Testbed *testbed, TreadVec3 min, TreadVec3 max);

/* 200 m across, with its top at y = 0. */
void add_floor(Testbed *testbed);

/* 3 m high, with one face on the line between two points and its thickness to the right of it. */
void add_wall(Testbed *testbed, double x0, double z0, double x1, double z1);

/* 120 m wide. It rises from y = 0 at z = `start`, toward -Z, and goes on as a deck `deck` long. */
void add_slope(Testbed *testbed, double start, double degrees, double height, double deck);

const BoxBody *add_box_body(Testbed *testbed, BoxBodyDef def);
void remove_last_box_body(Testbed *testbed);

/* Where the feet are on a prop. */
TreadVec3 feet_on(const Testbed *testbed, const BoxBody *box_body);

TreadVec3 point_to_world(const Testbed *testbed, TreadVec3 point);
TreadVec3 point_from_world(const Testbed *testbed, TreadVec3 point);

TreadVec3 vector_from_world(const Testbed *testbed, TreadVec3 vector);

/* Puts the triangles that were added since the last time into the world, as one mesh. */
void testbed_commit_triangles(Testbed *testbed);

/* The level's part of a tick. */
void testbed_advance(Testbed *testbed);

TreadStatus try_spawn(Testbed *testbed, TreadVec3 feet);
void spawn(Testbed *testbed, TreadVec3 feet);
void tick(Testbed *testbed);
void run_for(Testbed *testbed, double seconds);

/* These fail after a minute. */
void run_until_grounded(Testbed *testbed, bool grounded);
void run_until_past(Testbed *testbed, double z);

void push(Testbed *testbed, TreadVec3 velocity);

/* Holds jump for one tick. */
void tap_jump(Testbed *testbed);

/* Sets the speed, and an acceleration that reaches it at once. */
void walk_at(Testbed *testbed, double speed);

double speed_of_last_tick(const Testbed *testbed);

#endif
