#include "levels/park.h"
#include "levels/park_outer.h"

#include <tread/vector.h>

/* The lap is a square that reaches LAP metres from the centre on each axis. It runs clockwise from
 * the south-west corner. */
#define LAP 14.0
#define YARD 24.0
#define TRACK_WIDTH 3.0

/* The lane leaves the yard through a gate at the end of the lap, and runs toward -X. */
#define LANE_START (YARD + 0.5)
#define LANE_WIDTH 8.0
#define LANE_HEIGHT 4.5 /* The walls hide everything that does not repeat. */
#define BAY 30.0        /* A bay's length is a whole number of the drawn grid's squares. */
#define BAY_COUNT 5

/* Above each fence is an invisible wall up to this height, in m. The platformer preset can get 5.2
 * m above the 5 m tower. */
#define BARRIER_HEIGHT 12.0

static void build_fence(Builder *builder, double width, double near, double far, double bottom,
                        double top) {
    build_block(builder, "fence", width, near, far, bottom, top);
    build_block(builder, "barrier-colonly", width, near, far, top, BARRIER_HEIGHT);
}

static void build_yard(Builder *builder) {
    builder->color = GROUND;
    build_at(builder, 0, 0, 0);
    build_block(builder, "ground", 2 * LANE_START, -LANE_START, LANE_START, -0.5, 0);
    builder->color = WALL;
    for (int side = 0; side < 3; side++) {
        build_at(builder, 0, 0, -90.0 * side);
        build_fence(builder, 2 * YARD + side % 2, YARD, LANE_START, 0, 2.5);
    }
    build_at(builder, -YARD - 0.25, 0, 180);
    build_fence(builder, 0.5, -LANE_START, LAP - LANE_WIDTH / 2, 0, 2.5);
    build_fence(builder, 0.5, LAP + LANE_WIDTH / 2, LANE_START, 0, 2.5);
}

/* A bay has stairs, a gap, a ramp, a kerb, and a wall to crouch under. */
static void build_bay(Builder *builder, int index) {
    build_at(builder, -LANE_START - BAY * index, LAP, 90);
    builder->color = GROUND;
    build_block(builder, "ground", LANE_WIDTH, 0, BAY, -0.5, 0);
    build_staircase(builder, LANE_WIDTH, 4, 6);
    builder->color = BLUE;
    build_block(builder, "platform", LANE_WIDTH, 5.68, 9, 0, 1.08);
    build_block(builder, "platform", LANE_WIDTH, 11, 15, 0, 1.08);
    builder->color = GREEN;
    build_ramp(builder, "ramp", LANE_WIDTH, 15, 18, 1.08, 0);
    builder->color = YELLOW;
    build_block(builder, "kerb", LANE_WIDTH, 20, 21.5, 0, 0.25);
    builder->color = RED;
    build_block(builder, "beam", LANE_WIDTH, 25, 25.5, 1.3, LANE_HEIGHT);
}

static void build_lane(Builder *builder) {
    for (int i = 0; i < BAY_COUNT; i++) {
        build_bay(builder, i);
    }
    builder->color = WALL;
    build_fence(builder, LANE_WIDTH + 1, BAY, BAY + 0.5, -0.5, LANE_HEIGHT);
    for (int side = -1; side <= 1; side += 2) {
        build_at(builder, -LANE_START, LAP + side * (LANE_WIDTH / 2 + 0.25), 90);
        build_fence(builder, 0.5, 0, BAY * BAY_COUNT, -0.5, LANE_HEIGHT);
    }
}

/* Builds ten stairs up to a landing, and a 30 degree ramp down. */
static void build_stairs(Builder *builder) {
    build_at(builder, -LAP, LAP, 0);
    build_staircase(builder, TRACK_WIDTH, 7, 10);
    build_block(builder, "deck", TRACK_WIDTH, 9.8, 17, 0, 1.8);
    build_ramp(builder, "ramp", TRACK_WIDTH, 17, 17 + 1.8 / tan(30 * TREAD_DEGREES), 1.8, 0);
}

/* Builds a 2 m gap to jump at a walk, and a 5 m gap that needs a sprint. */
static void build_gaps(Builder *builder) {
    builder->color = BLUE;
    build_at(builder, -LAP, -LAP, -90);
    build_ramp(builder, "ramp", TRACK_WIDTH, 2, 5, 0, 1.2);
    build_block(builder, "platform", TRACK_WIDTH, 5, 8, 0, 1.2);
    build_block(builder, "platform", TRACK_WIDTH, 10, 15, 0, 1.2);
    build_block(builder, "platform", TRACK_WIDTH, 20, 24, 0, 1.2);
}

/* Builds three beams to crouch under. */
static void build_beams(Builder *builder) {
    builder->color = RED;
    for (int i = 0; i < 3; i++) {
        const double near = 10 + 2.0 * i;
        build_at(builder, LAP, -LAP, 180);
        build_block(builder, "beam", TRACK_WIDTH + 0.8, near, near + 0.4, 1.3, 1.7);
        for (int side = -1; side <= 1; side += 2) {
            build_at(builder, LAP + side * (TRACK_WIDTH / 2 + 0.2), -LAP, 180);
            build_block(builder, "post", 0.4, near, near + 0.4, 0, 1.3);
        }
    }
}

/* Builds kerbs up to the step limit, and a hurdle to jump. */
static void build_kerbs(Builder *builder) {
    builder->color = YELLOW;
    build_at(builder, LAP, LAP, 90);
    for (int i = 0; i < 3; i++) {
        build_block(builder, "kerb", TRACK_WIDTH, 5 + 3.5 * i, 6.5 + 3.5 * i, 0, 0.15 + 0.1 * i);
    }
    build_block(builder, "hurdle", TRACK_WIDTH, 19, 19.3, 0, 0.6);
}

/* Builds slopes of 15, 30, 45 and 60 degrees up to one landing. The last is too steep to walk. */
static void build_slopes(Builder *builder) {
    builder->color = GREEN;
    for (int i = 0; i < 4; i++) {
        build_at(builder, -4.5 + 3 * i, -6, 0);
        build_ramp(builder, "slope", 3, -1.5 / tan(15 * (i + 1) * TREAD_DEGREES), 0, 0, 1.5);
    }
    build_at(builder, 0, -6, 0);
    build_block(builder, "deck", 12, 0, 2, 0, 1.5);
}

/* Builds corners of 30, 90 and 135 degrees that open toward the centre. */
static void build_corners(Builder *builder) {
    static const double angles[] = {30, 90, 135};
    builder->color = VIOLET;
    for (int i = 0; i < 3; i++) {
        for (int side = -1; side <= 1; side += 2) {
            const double outline[][2] = {{0, 0}, {2.6, 0}, {2.6, 2}, {0, 2}};
            build_at(builder, -6.5 + 5.5 * i, 9, side * angles[i] / 2);
            build_prism(builder, "corner", outline, 4, side > 0 ? -0.2 : 0, side > 0 ? 0 : 0.2);
        }
    }
}

bool park_create(TreadLevel **level, TreadError *error) {
    Builder builder = {.error = error};
    if (!tread_level_create(&builder.level, error)) {
        return false;
    }
    build_yard(&builder);
    build_stairs(&builder);
    build_gaps(&builder);
    build_beams(&builder);
    build_kerbs(&builder);
    build_slopes(&builder);
    build_corners(&builder);
    build_outer_stations(&builder);
    build_lane(&builder);
    return build_finish(&builder, tread_vec3(-LAP, 0, LAP), level);
}

#define LANE_POINT(bay, ahead)                                                                     \
    { -LANE_START - BAY *(bay) - (ahead), 0, LAP }
#define BAY_POINTS(bay)                                                                            \
    {LANE_POINT(bay, 8.9), .jump = true}, {.position = LANE_POINT(bay, 24)},                       \
        {LANE_POINT(bay, 25.5), .crouch = true}, {                                                 \
        .position = LANE_POINT(bay, BAY)                                                           \
    }
#define POINTS_IN_BAY 4

TreadRoute park_route(void) {
    static const TreadWaypoint points[] = {
        {.position = {-LAP, 0, -LAP}},
        {{-6.3, 0, -LAP}, .jump = true},
        {.position = {-2, 0, -LAP}},
        {{0.9, 0, -LAP}, .sprint = true, .jump = true},
        {{7.5, 0, -LAP}, .sprint = true},
        {.position = {LAP, 0, -LAP}},
        {.position = {LAP, 0, -5}},
        {{LAP, 0, 0.5}, .crouch = true},
        {.position = {LAP, 0, LAP}},
        {{-3.2, 0, LAP}, .jump = true},
        BAY_POINTS(0),
        BAY_POINTS(1),
        BAY_POINTS(2), /* The route repeats this middle bay for ever. */
    };
    const uint32_t count = sizeof points / sizeof *points;
    return (TreadRoute){points, count, true, count - POINTS_IN_BAY, {BAY, 0, 0}};
}

const Label *park_labels(void) {
    static const Label labels[] = {
        {"Stairs", {-LAP - 1.5, 2.9, 3.5}},
        {"Gaps", {-1.5, 3.2, -LAP}},
        {"Low beams", {LAP, 2.9, -2}},
        {"Kerbs", {4.5, 2.6, LAP}},
        {"Slopes", {0, 2.6, -6}},
        {"Corners", {-1, 2.8, 8.5}},
        {"The lane", {-YARD, 3.5, LAP}},
        {"Lift and ferry", {-8, 6.2, -20.5}},
        {"Turntable", {11, 2.6, -20}},
        {"Ladder", {20.5, 6.8, -9}},
        {"Pool", {20, 4.6, -2}},
        {"One-way decks", {20, 5.2, 13}},
        {"Ice", {8, 2.4, 20}},
        {"Crusher", {-6, 3.6, 21}},
        {"Climbing wall (XR)", {-20.5, 5.6, -1}},
        {NULL, {0, 0, 0}},
    };
    return labels;
}
