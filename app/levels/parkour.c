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

static void build_ground(Builder *builder) {
    build_at(builder, RETURN_X / 2, 0, 0);
    builder->color = GROUND;
    build_block(builder, "ground", 40, -12, 68, -0.5, 0);
    builder->is_hidden = true;
    build_block(builder, "void-kill", 200, -100, 150, -12, -10);
    builder->is_hidden = false;
}

static void build_way_out(Builder *builder) {
    build_at(builder, 0, 0, 0);
    build_staircase(builder, WIDTH, 6, 10);
    build_block(builder, "deck", WIDTH, 8.8, 16, 0, LOW);
    builder->color = BLUE;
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
    builder->color = GREEN;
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
    builder->color = ORANGE;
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
        {.position = {RETURN_X, 0, -14.5}},
    };
    return (TreadRoute){.points = points, .count = sizeof points / sizeof *points};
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
