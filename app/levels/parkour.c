/* The course runs out toward -Z along x = 0, turns left, and comes back along x = RETURN_X. A
 * player who falls off it lands on the ground, and can walk back to the start. */
#include "levels/parkour.h"
#include "levels/builder.h"

#include <tread/vector.h>

#define WIDTH 4.0
#define RETURN_X (-10.0)
#define TURN_Z (-54.0)

/* The heights of the decks, in m. */
#define LOW 1.8
#define HIGH (LOW + 2.7)
#define TOWER (HIGH + 5)
#define BANK 2.6
#define PODIUM 5.6

/* The shaft's walls are this far to each side of its middle. */
#define SHAFT 1.5
#define SHAFT_Z (-43.8) /* Where the route goes up. */

#define SEA_EXTENT 1500.0
#define SEA_LEVEL (-0.4)
#define HILL_COUNT 30
#define HILL_FACES 6

enum { SAND = 0xE6D9BC, SEA = 0x2F9FC6, HILL = 0x4F9A72 };

static void build_ground(Builder *builder) {
    build_at(builder, RETURN_X / 2, 0, 0);
    builder->color = SAND;
    build_block(builder, "ground", 40, -12, 68, -0.5, 0);
    builder->is_hidden = true;
    build_block(builder, "void-kill", 200, -100, 150, -12, -10);
    builder->is_hidden = false;
}

/* Builds a hill of flat faces that rise to one peak, `distance` ahead. */
static void build_hill(Builder *builder, double distance, double radius, double height) {
    TreadVec3 corners[HILL_FACES][4];
    uint32_t colors[HILL_FACES];
    for (int face = 0; face < HILL_FACES; face++) {
        for (int i = 0; i < 2; i++) {
            const double angle = 2 * TREAD_PI * (face + i) / HILL_FACES + height;
            const double x = radius * cos(angle);
            const double ahead = radius * sin(angle);
            corners[face][i] = build_point(builder, x, SEA_LEVEL, distance + ahead);
            corners[face][3 - i] = build_point(builder, x / 50, height, distance + ahead / 50);
        }
        colors[face] = HILL;
    }
    build_quads(builder, "hill-nocol", corners[0], colors, HILL_FACES);
}

/* The course is on an island, in a sea with a ring of hills. They are only there to be seen. */
static void build_backdrop(Builder *builder) {
    builder->color = SEA;
    build_block(builder, "sea-nocol", 2 * SEA_EXTENT, -SEA_EXTENT, SEA_EXTENT, -1, SEA_LEVEL);
    for (int i = 0; i < HILL_COUNT; i++) {
        /* The remainders vary the hills' distances and sizes without a pattern that shows. */
        const double distance = 260 + 36 * (i * 7 % 11);
        const double height = distance * (0.05 + 0.008 * (i * 8 % 13));
        build_at(builder, 0, 0, 360.0 * i / HILL_COUNT);
        build_hill(builder, distance, 2.2 * height, height);
    }
}

static void build_way_out(Builder *builder) {
    build_at(builder, 0, 0, 0);
    build_staircase(builder, WIDTH, 6, 10);
    build_block(builder, "deck", WIDTH, 8.8, 16, 0, LOW);
    builder->color = GREEN;
    build_block(builder, "deck", WIDTH, 20.5, 38, 0, LOW);
    build_block(builder, "deck", WIDTH, 48.5, 56, 0, LOW);
    build_box(builder, "deck", (double[]){-6, -2}, 52, 56, 0, LOW);
    builder->color = RED;
    build_block(builder, "beam", WIDTH + 0.8, 27, 28, LOW + 1.2, LOW + 1.6);
    build_box(builder, "post", (double[]){-2.4, -2}, 27, 28, 0, LOW + 1.2);
    build_box(builder, "post", (double[]){2, 2.4}, 27, 28, 0, LOW + 1.2);
    builder->color = YELLOW;
    build_box(builder, "wall", (double[]){-2.5, -2}, 35, 51, 0, LOW + 5);
}

/* This part's distances ahead are from z = -56, toward +Z. */
static void build_way_back(Builder *builder) {
    build_at(builder, RETURN_X, -56, 180);
    builder->color = ORANGE;
    build_box(builder, "ledge", (double[]){-4, 2}, 0, 4, 0, HIGH);
    build_block(builder, "deck", WIDTH, 4, 14, 0, HIGH);
    builder->color = VIOLET;
    build_box(builder, "shaft", (double[]){-2, -SHAFT}, 10.5, 14, HIGH, TOWER + 2);
    build_box(builder, "shaft", (double[]){SHAFT, 2}, 10.5, 14, HIGH, TOWER + 2);
    builder->color = WALL;
    build_block(builder, "tower", WIDTH, 14, 20, 0, TOWER);
    build_box(builder, "tank", (double[]){-3.5, -3}, 19.5, 32, 0, BANK);
    build_box(builder, "tank", (double[]){3, 3.5}, 19.5, 32, 0, BANK);
    build_block(builder, "tank", 6, 19.5, 20, 0, BANK);
    build_block(builder, "bank", 7, 32, 37, 0, BANK);
    build_block(builder, "pool-water", 6, 20, 32, 0, BANK - 0.3);
    builder->color = VIOLET;
    build_block(builder, "podium", 7, 37, 44, 0, PODIUM);
    build_block(builder, "finish-goal", 3, 40, 43, PODIUM, PODIUM + 0.1);
    build_ladder(builder, 37, BANK, PODIUM);
}

bool parkour_create(TreadLevel **level, TreadError *error) {
    Builder builder = {.error = error};
    if (!tread_level_create(&builder.level, error)) {
        return false;
    }
    build_ground(&builder);
    build_way_out(&builder);
    build_way_back(&builder);
    build_backdrop(&builder);
    return build_finish(&builder, tread_vec3(0, 0, 0), level);
}

/* A wall jump, made just before the capsule touches one side of the shaft. */
#define WALL_JUMP(side)                                                                            \
    { {RETURN_X + (side) * (SHAFT - 0.45), 0, SHAFT_Z}, .jump = true }

/* The ledge needs no second jump, because a pilot that is held up jumps by itself. */
TreadRoute parkour_route(void) {
    static const TreadWaypoint points[] = {
        {.position = {0, 0, -4}},
        {.position = {0, 0, -11}},
        {{0, 0, -15.8}, .sprint = true, .jump = true},
        {{0, 0, -25}, .sprint = true},
        {{0, 0, -29}, .sprint = true, .crouch = true},
        {{-1.5, 0, -34}, .sprint = true},
        {{-1.5, 0, -37.8}, .sprint = true, .jump = true},
        {{-1.5, 0, -50}, .sprint = true},
        {.position = {-1, 0, TURN_Z}},
        {{-4.2, 0, TURN_Z}, .jump = true},
        {.position = {RETURN_X, 0, TURN_Z}},
        {{RETURN_X, 0, SHAFT_Z - 1.1}, .jump = true},
        WALL_JUMP(1),
        WALL_JUMP(-1),
        WALL_JUMP(1),
        {.position = {RETURN_X, 0, -41}},
        {{RETURN_X, 0, -36.3}, .jump = true},
        {.position = {RETURN_X, 0, -23}},
        {.position = {RETURN_X, 0, -14.5}},
    };
    return (TreadRoute){.points = points, .count = sizeof points / sizeof *points};
}

const Shot *parkour_shot(uint32_t leg) {
    static const Shot shots[] = {
        {0, "Stairs", 14, -14, 1.1},          {1, "Stairs", 48, -14, 0.95},
        {2, "Sprint and jump", 52, -12, 1.1}, {4, "Slide", 46, -12, 1},
        {5, "Wall run", 28, -14, 1.05},       {8, "Wall run", 110, -14, 1.05},
        {9, "Ledge hang", 125, -14, 1.05},    {11, "Wall jumps", 180, -6, 1.1},
        {16, "Dive and swim", 225, -30, 1.3}, {18, "Ladder", 215, -14, 1.1},
        {19, "Finish", 25, -18, 1.2},
    };
    const Shot *shot = shots;
    while (shot + 1 < shots + sizeof shots / sizeof *shots && shot[1].first_leg <= leg) {
        shot++;
    }
    return shot;
}

const Label *parkour_labels(void) {
    static const Label labels[] = {
        {"Sprint and jump", {0, LOW + 4.2, -18}},
        {"Slide", {0, LOW + 1.7, -26.9}},
        {"Wall run", {-0.5, LOW + 4.4, -35}},
        {"Hang", {-6, HIGH + 2.6, TURN_Z}},
        {"Wall jumps", {RETURN_X, HIGH + 3.2, -45.8}},
        {"Finish", {RETURN_X, PODIUM + 2.6, -14.5}},
        {NULL, {0, 0, 0}},
    };
    return labels;
}
