/* A game that makes whatever calls the fuzzer's bytes choose, with valid and invalid values
 * alike. */
#ifndef TREAD_TESTS_FUZZ_CALLS_H
#define TREAD_TESTS_FUZZ_CALLS_H

#include "../fuzz.h"

#include <string.h>
#include <tread/tread.h>

#define COUNT_OF(array) (sizeof(array) / sizeof *(array))

/* The fuzzer's bytes that are still unread. Reading past their end gives zeros. */
typedef struct FuzzInput {
    const uint8_t *next, *end;
} FuzzInput;

/* Reads a byte, and returns a number from 0 to `count` - 1. */
unsigned choose(FuzzInput *fuzz, unsigned count);

/* Each function usually returns a plausible value, and sometimes an extreme or invalid one. */
double any_number(FuzzInput *fuzz);
double any_size(FuzzInput *fuzz);
double any_dt(FuzzInput *fuzz);
TreadVec3 any_vector(FuzzInput *fuzz);
TreadPose any_pose(FuzzInput *fuzz);
TreadButton any_button(FuzzInput *fuzz);
TreadFilter any_filter(FuzzInput *fuzz);
TreadBody any_body(FuzzInput *fuzz);
TreadCharacter any_character(FuzzInput *fuzz);

/* Returns one of a few ids, so that many are stale or already taken. */
TreadBodyId any_id(FuzzInput *fuzz);

#define MAX_POINTS 12

typedef struct Points {
    float numbers[3 * MAX_POINTS];
    uint32_t indices[3 * MAX_POINTS];
} Points;

void any_points(FuzzInput *fuzz, Points *points);

/* The returned shape points into `points`. */
TreadConvex any_convex(FuzzInput *fuzz, Points *points);

#define MAX_MESHES 4

typedef struct Game {
    FuzzInput fuzz;
    size_t allocated;    /* Memory that the library holds, in bytes. */
    unsigned refuses_in; /* Allocations until one is refused, or 0 for never. */
    unsigned gathers;
    TreadAllocator allocator;
    TreadWorld *world;
    TreadMesh *meshes[MAX_MESHES];
    size_t mesh_count;
    FuzzInput scene_input;  /* The bytes that choose the fuzzed scene's answers. */
    TreadQuery *queries[2]; /* The world's query, and the fuzzed scene's query. */
    TreadQuery *query;      /* The query that calls use at present. */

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

/* Returns whether a call succeeded. Every status must have a message. */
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

/* Each function makes one call or a few, to one part of the API. */
void change_world(Game *game);
void query_scene(Game *game);
void change_tuning(Game *game);
void use_mover(Game *game);
void use_walker(Game *game);
void use_pieces(Game *game);
void use_hover(Game *game);
void use_rig(Game *game);
void use_car(Game *game);
void use_views(Game *game);
void use_pilots(Game *game);
void use_input(Game *game);

TreadScene world_scene(Game *game);

/* Returns a scene that answers with whatever geometry `game->scene_input` chooses. */
TreadScene fuzzed_scene(Game *game);

#endif
