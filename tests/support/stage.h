/* A small level with a walker in it. Scenes are written with +Y up near the origin, and each is
 * played in several settings that must not change its outcome. Every tick is checked for overlap
 * and for crossing. */
#ifndef TREAD_TESTS_STAGE_H
#define TREAD_TESTS_STAGE_H

#include "physics.h"
#include "props.h"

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

#define MAX_STAGE_MESHES 4
#define MAX_STAGE_PROPS 12

typedef struct Stage {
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
    Prop props[MAX_STAGE_PROPS];
    size_t prop_count;
    TreadPose pose;
    Checker checker;
    size_t facets_in_world;
    Random random;
    TreadMesh *meshes[MAX_STAGE_MESHES];
    Physics *physics;
    TreadWorld *world;
    TreadQuery *query;
} Stage;

/* Defines a test that plays a scene in every setting. */
#define SCENE(name)                                                                                \
    static void name##_scene(Stage *stage);                                                        \
    TEST(name) { play_in_every_setting(name##_scene); }                                            \
    static void name##_scene(Stage *stage)

void play_in_every_setting(void (*scene)(Stage *stage));

#define EACH_RATE(hz) EACH(double, hz, 30, 60, 144, 500)

/* Starts again with no level, the default tuning and 60 Hz, and says which case this is. */
__attribute__((format(printf, 2, 3))) void stage_reset(Stage *stage, const char *format, ...);

/* A convex outline, drawn out along a vector. */
void add_prism(Stage *stage, const TreadVec3 *outline, int count, TreadVec3 along);
void add_box(Stage *stage, TreadVec3 min, TreadVec3 max);

/* 200 m across, with its top at y = 0. */
void add_floor(Stage *stage);

/* 3 m high, with one face on the line between two points and its thickness to the right of it. */
void add_wall(Stage *stage, double x0, double z0, double x1, double z1);

/* 120 m wide. It rises from y = 0 at z = `start`, toward -Z, and goes on as a deck `deck` long. */
void add_slope(Stage *stage, double start, double degrees, double height, double deck);

const Prop *add_prop(Stage *stage, PropPlan plan);
void remove_last_prop(Stage *stage);

/* Where the feet are on a prop. */
TreadVec3 feet_on(const Stage *stage, const Prop *prop);

TreadVec3 stage_to_world(const Stage *stage, TreadVec3 point);
TreadVec3 stage_from_world(const Stage *stage, TreadVec3 point);

TreadVec3 turned_to_scene(const Stage *stage, TreadVec3 vector);

/* Puts the triangles that were added since the last time into the world, as one mesh. */
void stage_publish(Stage *stage);

/* The level's part of a tick. */
void stage_advance(Stage *stage);

TreadStatus try_spawn(Stage *stage, TreadVec3 feet);
void spawn(Stage *stage, TreadVec3 feet);
void tick(Stage *stage);
void run_for(Stage *stage, double seconds);

/* These fail after a minute. */
void run_until_grounded(Stage *stage, bool grounded);
void run_until_past(Stage *stage, double z);

void push(Stage *stage, TreadVec3 velocity);

/* Holds jump for one tick. */
void tap_jump(Stage *stage);

/* Sets the speed, and an acceleration that reaches it at once. */
void walk_at(Stage *stage, double speed);

double speed_of_last_tick(const Stage *stage);

#endif
