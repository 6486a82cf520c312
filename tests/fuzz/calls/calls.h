/* A game that does whatever the fuzzer's bytes say, with sound and unsound values alike. */
#ifndef TREAD_TESTS_FUZZ_CALLS_H
#define TREAD_TESTS_FUZZ_CALLS_H

#include "../fuzz.h"

#include <string.h>
#include <tread/tread.h>

#define COUNT_OF(array) (sizeof(array) / sizeof *(array))

/* Past their end, the bytes read as zero. */
typedef struct Dice {
    const uint8_t *next, *end;
} Dice;

unsigned roll(Dice *dice, unsigned sides);

/* Each of these is mostly a plausible value, and sometimes any at all. */
double any_number(Dice *dice);
double any_size(Dice *dice);
double any_dt(Dice *dice);
TreadVec3 any_vector(Dice *dice);
TreadPose any_pose(Dice *dice);
TreadButton any_button(Dice *dice);
TreadFilter any_filter(Dice *dice);
TreadBody any_body(Dice *dice);
TreadCharacter any_character(Dice *dice);

/* One of a few, so that many are stale or taken. */
TreadBodyId any_id(Dice *dice);

#define MOST_POINTS 12

typedef struct Points {
    float numbers[3 * MOST_POINTS];
    uint32_t indices[3 * MOST_POINTS];
} Points;

void any_points(Dice *dice, Points *points);

/* It borrows from `points`. */
TreadConvex any_convex(Dice *dice, Points *points);

#define MOST_MESHES 4

typedef struct Game {
    Dice dice;
    size_t allocated;    /* bytes */
    unsigned refuses_in; /* allocations until one is refused; 0 for never */
    unsigned gathers;
    TreadAllocator allocator;
    TreadWorld *world;
    TreadMesh *meshes[MOST_MESHES];
    size_t mesh_count;
    Dice nonsense;          /* what the second scene answers with */
    TreadQuery *queries[2]; /* of the world, and of that scene */
    TreadQuery *query;      /* the one in use */

    TreadWalkerTuning walker_tuning;
    TreadHoverTuning hover_tuning;
    TreadXrTuning xr_tuning;
    TreadCarTuning car_tuning;
    TreadCameraTuning camera_tuning;
    TreadWalker walker;
    TreadHover hover;
    TreadXr rig;
    TreadCar car;

    TreadClock clock;
    TreadCamera camera;
    TreadXrView xr_view;
    TreadCorrection correction;
    TreadRemote remote;
    TreadInput input;
    TreadPilot pilot;
    TreadDriver driver;
} Game;

/* Whether it succeeded. If not, it must have said why. */
bool is_ok(TreadStatus status);

/* Makes a call, which must leave `state` as it was if it fails. */
#define ATTEMPT(state, call)                                                                       \
    __extension__({                                                                                \
        unsigned char before[sizeof(state)];                                                       \
        memcpy(before, &(state), sizeof before);                                                   \
        const bool has_worked = is_ok(call);                                                       \
        EXPECT(has_worked || memcmp(before, (const void *)&(state), sizeof before) == 0);          \
        has_worked;                                                                                \
    })

/* Each makes one call or a few, of its own subject. */
void change_world(Game *game);
void search_scene(Game *game);
void change_tuning(Game *game);
void use_mover(Game *game);
void use_walker(Game *game);
void use_hover(Game *game);
void use_rig(Game *game);
void use_car(Game *game);
void use_views(Game *game);
void use_pilots(Game *game);
void use_input(Game *game);

TreadScene world_scene(Game *game);

/* A scene that answers with whatever `game->nonsense` says. */
TreadScene nonsense_scene(Game *game);

#endif
