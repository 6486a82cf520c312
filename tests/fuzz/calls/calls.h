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
TreadVec3 any_scale(FuzzInput *fuzz);
TreadPose any_pose(FuzzInput *fuzz);
TreadButton any_button(FuzzInput *fuzz);
TreadFilter any_filter(FuzzInput *fuzz);
TreadBody any_body(FuzzInput *fuzz);
TreadCharacter any_character(FuzzInput *fuzz);
TreadSpawn any_spawn(FuzzInput *fuzz);
TreadLook any_look(FuzzInput *fuzz);
TreadWalkerCommand any_walker_command(FuzzInput *fuzz);

/* Returns how many ticks in a row to run. */
unsigned any_ticks(FuzzInput *fuzz);

/* Overwrites one of the mover's fields that a game may set. */
void overwrite_field(FuzzInput *fuzz, TreadMover *mover);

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

#define HOST_BODIES 4

/* A mock physics engine. */
typedef struct Host {
    struct {
        TreadBody body;
        TreadConvex convex;
        Points points;
    } bodies[HOST_BODIES];
    unsigned present; /* One bit for each body that exists. */
    unsigned proxies; /* Number of proxies that exist. */
    TreadBodyId last_proxy;
    bool is_full, has_stepped;
    TreadBody amended; /* The properties that the game gives the first body. */
} Host;

#define MAX_MESHES 4

/* The scenes that a call may use. */
enum { WORLD_SCENE, FUZZED_SCENE, ENGINE_SCENE, SCENE_COUNT };

typedef struct Game {
    FuzzInput fuzz;
    size_t allocated;    /* Memory that the library holds, in bytes. */
    unsigned refuses_in; /* Allocations until one is refused, or 0 for never. */
    unsigned gathers;
    TreadAllocator allocator;
    Host host;
    TreadEngine *engine;
    TreadWorld *world; /* The engine's own world. */
    TreadMesh *meshes[MAX_MESHES];
    size_t mesh_count;
    FuzzInput scene_input; /* The bytes that choose the fuzzed scene's answers. */
    TreadQuery *queries[SCENE_COUNT];
    TreadQuery *query; /* The query that calls use at present. */

    /* Each step in the world is repeated on a twin, and must give the same state. The twins' query
     * has the world's bare scene, which alone has a memo, any SIMD width, and all the memory that
     * it wants. */
    TreadQuery *twin_query;
    TreadWalker twin_walker;
    TreadCar twin_car;

    TreadWalkerTuning walker_tuning;
    TreadHoverTuning hover_tuning;
    TreadXrTuning xr_tuning;
    TreadCarTuning car_tuning;
    TreadCameraTuning camera_tuning;
    TreadWalker walker;
    TreadWalkerCommand command; /* The command that a pilot steers. */
    TreadHover hover;
    TreadBody hover_body;
    TreadXr rig;
    TreadCar car;
    TreadJumpTimer jump_timer;

    TreadClock clock;
    TreadCamera camera;
    TreadFollowCamera follow;
    TreadFigure figure;
    TreadXrView xr_view;
    TreadCorrection correction;
    TreadRemote remote;
    TreadInput input;
    TreadPilot pilot;
    TreadDriver driver;
} Game;

/* Returns whether a call succeeded. Every status must have a known code and a message. */
bool is_ok(TreadStatus status);

#define EXPECT_OK(call) expect_ok(call, __FILE__, __LINE__)
void expect_ok(TreadStatus status, const char *file, int line);

bool is_finite(TreadVec3 vector);
void expect_finite(TreadPose pose);
void expect_sound_hit(const TreadHit *hit);
void expect_sound_report(const TreadReport *report);

/* Makes a call, which must leave `state` as it was if it fails. */
#define ATTEMPT(state, call)                                                                       \
    __extension__({                                                                                \
        unsigned char before[sizeof(state)];                                                       \
        memcpy(before, &(state), sizeof before);                                                   \
        const bool has_worked = is_ok(call);                                                       \
        EXPECT(has_worked || memcmp(before, (const void *)&(state), sizeof before) == 0);          \
        has_worked;                                                                                \
    })

/* If `value` can be encoded, it must decode to the same value. Gives the encoder's status. */
#define ROUND_TRIP(name, value)                                                                    \
    __extension__({                                                                                \
        uint8_t bytes[TREAD_MAX_ENCODED];                                                          \
        size_t size = 0;                                                                           \
        const uint64_t hash = tread_##name##_hash(&(value));                                       \
        const TreadStatus encoding = tread_##name##_encode(&(value), bytes, sizeof bytes, &size);  \
        if (is_ok(encoding)) {                                                                     \
            __typeof__(value) again;                                                               \
            EXPECT_OK(tread_##name##_decode(&again, bytes, size, NULL));                           \
            EXPECT(tread_##name##_hash(&again) == hash);                                           \
        }                                                                                          \
        encoding;                                                                                  \
    })

#define EXPECT_STORABLE(name, state) EXPECT_OK(ROUND_TRIP(name, state))

/* Each function makes one call or a few, to one part of the API. */
void change_world(Game *game);
void use_engine(Game *game);
void query_scene(Game *game);
void change_tuning(Game *game);
void use_mover(Game *game);
void use_walker(Game *game);
void use_pieces(Game *game);
void use_hover(Game *game);
void use_rig(Game *game);
void use_car(Game *game);
void use_jobs(Game *game);
void use_views(Game *game);
void use_pilots(Game *game);
void use_input(Game *game);
void use_names(Game *game);

/* These are an allocator that never refuses, and that needs no context. */
void *pool_allocate(void *context, size_t size);
void pool_release(void *context, void *memory, size_t size);

TreadHost mock_host(Host *host);

/* These return the world's scene and the engine's, with a limit on their gathers. */
TreadScene world_scene(Game *game);
TreadScene engine_scene(Game *game);

/* Returns a scene that answers with whatever geometry `game->scene_input` chooses. */
TreadScene fuzzed_scene(Game *game);

#endif
