/* Bytes that decode must give a value that is safe to use. They must also encode to the same bytes,
 * unless they hold a retired member, which the decoder drops. */
#include "../support/retired_members.h"
#include "encoding/schemas.h"
#include "fuzz.h"

#include <string.h>
#include <tread/tread.h>
#include <tread/tunings.h>

#define DT (1.0 / 60)
#define TICKS 3

#define DECODES(name, value)                                                                       \
    (tread_##name##_decode(&(value), data, size, NULL).code == TREAD_OK &&                         \
     is_same(tread_##name##_encode(&(value), again, sizeof again, &written), &tr_##name##_schema,  \
             data, size))

static uint8_t again[TREAD_MAX_ENCODED];
static size_t written;

static bool is_same(TreadStatus encoding, const Schema *schema, const uint8_t *data, size_t size) {
    EXPECT(encoding.code == TREAD_OK);
    EXPECT(holds_retired_member(schema, data) ? written < size
                                              : written == size && memcmp(again, data, size) == 0);
    return true;
}

/* Makes a world with one body of each kind. The bodies overlap, and have the small ids that a state
 * is likely to name. */
static TreadWorld *make_world(void) {
    TreadWorld *world = NULL;
    EXPECT(tread_world_create(NULL, &world).code == TREAD_OK);
    for (unsigned kind = 0; (1U << kind) <= TREAD_KIND_CAR; kind++) {
        TreadBody body = tread_default_body();
        const TreadConvex box = tread_box(tread_vec3(kind == 0 ? 40 : 3, 1, kind == 0 ? 40 : 3));
        body.id = kind + 1;
        body.kind = 1U << kind == TREAD_KIND_CHARACTER ? TREAD_KIND_SOLID : (TreadKind)(1U << kind);
        body.pose.position = tread_vec3(kind, kind == 0 ? -0.5 : 0.5, 0);
        body.has_moved = kind == 2;
        body.is_climbable = true;
        body.last_pose = (TreadPose){tread_scale(body.pose.position, 1.02), body.pose.rotation};
        body.rigid = (TreadRigid){.centre = body.pose.position, .inverse_mass = 0.1};
        EXPECT(tread_world_add_convex(world, &body, &box, NULL).code == TREAD_OK);
    }
    return world;
}

typedef struct StateSet {
    TreadWalker walker;
    TreadHover hover;
    TreadXr rig;
    TreadCar car;
    TreadWalkerCommand on_foot;
    TreadXrCommand in_headset;
    TreadCarCommand at_wheel;
    TreadPilot pilot;
    TreadDriver driver;
} StateSet;

static bool decode_any(StateSet *states, const uint8_t *data, size_t size) {
    return DECODES(mover, states->walker.mover) || DECODES(walker, states->walker) ||
           DECODES(hover, states->hover) || DECODES(xr, states->rig) || DECODES(car, states->car) ||
           DECODES(walker_command, states->on_foot) || DECODES(xr_command, states->in_headset) ||
           DECODES(car_command, states->at_wheel) || DECODES(pilot, states->pilot) ||
           DECODES(driver, states->driver);
}

/* Steps every state a few times. A step may return an error, but must not crash. */
static void play(StateSet *states, const TreadTunings *tunings, TreadQuery *query) {
    static const TreadWaypoint points[] = {{.position = {0, 0, -9}}, {.position = {9, 0, 0}}};
    const TreadRoute route = {.points = points, .count = 2, .loops = true};
    const TreadWalkerTuning walker = tunings->walker;
    const TreadHoverTuning hover = tunings->hover;
    const TreadXrTuning xr = tunings->xr;
    const TreadCarTuning car = tunings->car;
    TreadInput input = tread_default_input();
    TreadCarCommand driven;
    TreadBody body = tread_default_body();
    body.id = 20;
    body.kind = TREAD_KIND_LOOSE;
    body.pose.position = tread_vec3(-2, 1, 0);
    body.rigid = (TreadRigid){.centre = body.pose.position, .inverse_mass = 1 / hover.mass};
    for (int i = 0; i < TICKS; i++) {
        tread_walker_step(&states->walker, &walker, &states->on_foot, query, DT);
        tread_hover_step(&states->hover, &hover, &states->on_foot, &body, query, DT);
        tread_xr_step(&states->rig, &xr, &states->in_headset, query, DT);
        tread_car_step(&states->car, &car, &states->at_wheel, query, DT);
        tread_pilot_follow(&states->pilot, &route, &states->walker.mover, (TreadLook){0}, &input,
                           DT);
    }
    tread_driver_step(&states->driver, &route, &states->car, &car, query, DT, &driven);
}

static StateSet spawn_all(TreadQuery *query) {
    const TreadWalkerTuning walker = tread_walker_default_tuning();
    const TreadHoverTuning hover = tread_hover_default_tuning();
    const TreadXrTuning xr = tread_xr_default_tuning();
    const TreadCarTuning car = tread_car_default_tuning();
    const TreadSpawn spawn = tread_spawn_at(tread_vec3(-2, 0, 0));
    const TreadXrPose tracked = {{{0, 1.7, 0}, {0, 0, 0, 1}}, TREAD_XR_TRACKED};
    TreadPose pose;
    StateSet states = {.on_foot.forward = 1,
                       .in_headset = {{tracked, tracked, tracked}, .has_focus = true, .forward = 1},
                       .at_wheel.throttle = 1,
                       .driver = tread_default_driver()};
    EXPECT(tread_walker_spawn(&states.walker, &walker, spawn, query).code == TREAD_OK);
    EXPECT(tread_hover_spawn(&states.hover, &hover, spawn, query, &pose).code == TREAD_OK);
    EXPECT(tread_xr_spawn(&states.rig, &xr, spawn, tracked, query).code == TREAD_OK);
    EXPECT(tread_car_spawn(&states.car, &car, spawn, query).code == TREAD_OK);
    return states;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static TreadQuery *query;
    static StateSet fresh;
    if (query == NULL) {
        EXPECT(tread_query_create(tread_world_scene(make_world()), NULL, &query).code == TREAD_OK);
        fresh = spawn_all(query);
    }
    StateSet states = fresh;
    if (decode_any(&states, data, size)) {
        /* Only the moves that a tuning turns on read their parts of a state. */
        static const char *const presets[] = {"default", "platformer", "action", "kart"};
        for (size_t i = 0; i < sizeof presets / sizeof *presets; i++) {
            TreadTunings tunings;
            StateSet copy = states;
            EXPECT(tread_tunings_preset(&tunings, presets[i], NULL));
            play(&copy, &tunings, query);
        }
    }
    return 0;
}
