/* The circuit is laid by walking its middle line, and sweeping a cross-section along it. */
#include "levels/circuit.h"
#include "levels/builder.h"

#include <stdio.h>
#include <tread/vector.h>

/* In metres, at full size. From the middle: the road, its rumble strip, the grass, the barrier. */
#define ROAD 6.0
#define STRIP 7.0
#define VERGE 10.0
#define BARRIER 10.6
#define BARRIER_HEIGHT 1.1
#define RAMP 3.6
#define PACE 4.0
#define FIELD 400.0

/* The height of the road where it is level, so that the field does not show through it. */
#define ROAD_HEIGHT 0.3

/* A car shorter than this, in metres, gets the circuit at this scale. */
#define SMALL_CAR 2.5
#define SMALL_SCALE 0.4

#define MAX_STATIONS 256

enum { TARMAC = 0x4A4F59, GRASS = 0x6FAE5C, MEADOW = 0x5E9850, WHITE = 0xF2F2EE, BLACK = 0x1E2228 };

typedef struct Leg {
    double length;       /* m, of a straight; or the radius of a bend */
    double turn_degrees; /* to the left */
    double bank_degrees; /* in its middle */
} Leg;

/* It starts at the origin toward -Z, and these bring it back there. */
static const Leg LEGS[] = {{70, 0, 0},    {45, 180, 18}, {130, 0, 0},   {16, 180, 0}, {20, 0, 0},
                           {14, -180, 0}, {30, 0, 0},    {15, 180, 10}, {70, 0, 0}};

/* The jump stands on this leg, this far along it. */
#define JUMP_LEG 2
#define JUMP_START 14.0

/* Before scaling. A small car is slower, and needs a steeper ramp to fly. */
#define JUMP_HEIGHT 2.0
#define SMALL_JUMP_HEIGHT 3.5

typedef struct Station {
    TreadVec3 middle; /* on the ground */
    double yaw_degrees;
    double tilt; /* rise for each metre to the right */
    bool is_bend;
} Station;

typedef struct Plan {
    Builder builder;
    double scale;
    Station stations[MAX_STATIONS];
    int count;
    Station jump;
} Plan;

static TreadVec3 ahead_of(double yaw_degrees) {
    return tread_vec3(-sin(yaw_degrees * TREAD_DEGREES), 0, -cos(yaw_degrees * TREAD_DEGREES));
}

static void walk_leg(Plan *plan, Station *here, Leg leg) {
    const double angle = fabs(leg.turn_degrees) * TREAD_DEGREES;
    const int paces =
        (int)ceil(angle > 0 ? fmax(leg.length * angle / PACE, 18) : leg.length / PACE);
    const double turn = leg.turn_degrees / paces;
    const double chord = angle > 0 ? 2 * leg.length * sin(angle / paces / 2) : leg.length / paces;
    for (int i = 0; i < paces; i++) {
        const double swell = sin(TREAD_PI * i / paces);
        here->tilt = copysign(tan(leg.bank_degrees * TREAD_DEGREES), turn) * swell * swell;
        here->is_bend = angle > 0;
        plan->stations[plan->count++] = *here;
        here->middle =
            tread_add(here->middle, tread_scale(ahead_of(here->yaw_degrees + turn / 2), chord));
        here->yaw_degrees += turn;
    }
}

/* A bank is raised about its inner edge. */
static TreadVec3 point_of(Plan *plan, int station, double right, double up) {
    const Station *at = &plan->stations[station % plan->count];
    const double bank = fabs(at->tilt) * STRIP + at->tilt * fmin(fmax(right, -STRIP), VERGE);
    build_at(&plan->builder, at->middle.x * plan->scale, at->middle.z * plan->scale,
             at->yaw_degrees);
    return build_point(&plan->builder, right * plan->scale,
                       (up < 0 ? 0 : ROAD_HEIGHT + bank + up) * plan->scale, 0);
}

/* One strip of the cross-section, from a (right, up) pair to another. An up of -1 is the field. */
typedef struct Band {
    const char *name;
    double from[2], to[2];
    uint32_t color, bend_color; /* in bends, every other pace has the second */
} Band;

static const Band BANDS[] = {
    {"road", {0, 0}, {ROAD - 0.25, 0}, TARMAC, TARMAC},
    {"line", {ROAD - 0.25, 0}, {ROAD, 0}, WHITE, WHITE},
    {"strip", {ROAD, 0}, {STRIP, 0}, 0xB9BDC4, RED},
    {"verge-rough", {STRIP, 0}, {VERGE, 0}, GRASS, GRASS},
    {"barrier", {VERGE, 0}, {VERGE, BARRIER_HEIGHT}, WALL, BLUE},
    {"barrier", {VERGE, BARRIER_HEIGHT}, {BARRIER, BARRIER_HEIGHT}, WALL, BLUE},
    {"barrier", {BARRIER, BARRIER_HEIGHT}, {BARRIER, -1}, WALL, WALL}};

static void sweep_band(Plan *plan, const Band *band, double side) {
    TreadVec3 quads[MAX_STATIONS][4];
    uint32_t colors[MAX_STATIONS];
    for (int i = 0; i < plan->count; i++) {
        for (int k = 0; k < 4; k++) {
            const double *edge = k == 0 || k == 3 ? band->from : band->to;
            quads[i][k] = point_of(plan, i + (k >= 2), side * edge[0], edge[1]);
        }
        colors[i] = plan->stations[i].is_bend && i % 2 == 0 ? band->bend_color : band->color;
    }
    build_quads(&plan->builder, band->name, *quads, colors, (size_t)plan->count);
}

/* A table top, which a slow car rolls over. There is room to pass it on either side. */
static void build_jump(Plan *plan) {
    const double s = plan->scale;
    const double top = ROAD_HEIGHT + (s < 1 ? SMALL_JUMP_HEIGHT : JUMP_HEIGHT);
    const double outline[][2] = {{JUMP_START * s, ROAD_HEIGHT * s},
                                 {(JUMP_START + 34) * s, ROAD_HEIGHT * s},
                                 {(JUMP_START + 16) * s, top * s},
                                 {(JUMP_START + 10) * s, top * s}};
    build_at(&plan->builder, plan->jump.middle.x * s, plan->jump.middle.z * s,
             plan->jump.yaw_degrees);
    plan->builder.color = YELLOW;
    build_prism(&plan->builder, "jump", outline, 4, -RAMP * s, RAMP * s);
}

static void build_gantry(Plan *plan) {
    Builder *builder = &plan->builder;
    const double s = plan->scale;
    build_at(builder, 0, 0, 0);
    for (int i = 0; i < 24; i++) {
        const int column = i / 2;
        const double sides[2] = {(column - ROAD) * s, (column + 1 - ROAD) * s};
        builder->color = (column + i) % 2 == 0 ? WHITE : BLACK;
        build_box(builder, "finish-nocol", sides, (i % 2 - 1) * s, (i % 2) * s, 0,
                  ROAD_HEIGHT * s + 0.004);
        build_box(builder, "banner-nocol", sides, -0.2 * s, 0.2 * s, (6.5 + i % 2) * s,
                  (7.5 + i % 2) * s);
    }
    builder->color = ORANGE;
    for (int side = -1; side <= 1; side += 2) {
        const double post[2] = {(side * (BARRIER + 0.4) - 0.3) * s,
                                (side * (BARRIER + 0.4) + 0.3) * s};
        build_box(builder, "post", post, -0.3 * s, 0.3 * s, 0, 8.9 * s);
    }
    build_block(builder, "beam-nocol", 2 * BARRIER * s + s, -0.25 * s, 0.25 * s, 8.5 * s, 8.9 * s);
}

static void mark_route(Plan *plan) {
    for (int i = 0; i < plan->count; i++) {
        char name[32];
        snprintf(name, sizeof name, "route-%d", i + 1);
        build_marker(&plan->builder, name, point_of(plan, i, 0, 0));
    }
}

bool circuit_create(const TreadCarTuning *car, TreadLevel **level, TreadError *error) {
    Plan plan = {.builder.error = error, .scale = car->length < SMALL_CAR ? SMALL_SCALE : 1};
    if (!tread_level_create(&plan.builder.level, error)) {
        return false;
    }
    Station here = {0};
    for (size_t i = 0; i < sizeof LEGS / sizeof *LEGS; i++) {
        plan.jump = i == JUMP_LEG ? here : plan.jump;
        walk_leg(&plan, &here, LEGS[i]);
    }
    for (size_t i = 0; i < 2 * sizeof BANDS / sizeof *BANDS; i++) {
        sweep_band(&plan, &BANDS[i / 2], i % 2 == 0 ? -1 : 1);
    }
    build_jump(&plan);
    build_gantry(&plan);
    mark_route(&plan);
    const double field = FIELD * plan.scale;
    build_at(&plan.builder, 0, 0, 0);
    plan.builder.color = MEADOW;
    build_block(&plan.builder, "field-rough", 2 * field, -field, field, -1, 0);
    return build_finish(&plan.builder, tread_scale(tread_vec3(0, ROAD_HEIGHT, 40), plan.scale),
                        level);
}
