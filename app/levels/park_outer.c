#include "levels/park_outer.h"
#include "levels/climbing_wall.h"

#include <tread/vector.h>

#define SHUTTLE_KEYS 5

/* Animates the shapes that follow so that they wait, move by `displacement`, wait and come back. */
static void set_shuttle_keys(Builder *builder, TreadKey keys[SHUTTLE_KEYS], TreadVec3 displacement,
                             double wait, double trip) {
    const double times[SHUTTLE_KEYS] = {0, wait, wait + trip, 2 * wait + trip, 2 * (wait + trip)};
    for (int i = 0; i < SHUTTLE_KEYS; i++) {
        keys[i] = (TreadKey){times[i], {tread_scale(displacement, i == 2 || i == 3), {0, 0, 0, 1}}};
    }
    builder->keys = keys;
    builder->key_count = SHUTTLE_KEYS;
}

/* Builds an elevator up to one tower, and a ferry from that tower to another. */
static void build_platforms(Builder *builder) {
    TreadKey keys[SHUTTLE_KEYS];
    build_at(builder, -18, -20, -90);
    builder->color = BLUE;
    build_block(builder, "tower", 3, 3, 6, 0, 3.2);
    build_block(builder, "tower", 3, 17, 20, 0, 3.2);
    builder->color = YELLOW;
    set_shuttle_keys(builder, keys, tread_vec3(0, 3, 0), 1.5, 2);
    build_block(builder, "lift", 3, 0, 3, 0, 0.2);
    set_shuttle_keys(builder, keys, tread_vec3(8, 0, 0), 1, 2.5);
    build_block(builder, "ferry", 3, 6, 9, 3, 3.2);
}

static void build_turntable(Builder *builder) {
    const double sine = sqrt(0.75);
    const TreadKey keys[] = {{0, {.rotation = {0, 0, 0, 1}}},
                             {3, {.rotation = {0, sine, 0, 0.5}}},
                             {6, {.rotation = {0, sine, 0, -0.5}}},
                             {9, {.rotation = {0, 0, 0, -1}}}};
    for (int quarter = 0; quarter < 4; quarter++) {
        build_at(builder, 11, -20, 90.0 * quarter);
        builder->keys = keys;
        builder->key_count = sizeof keys / sizeof *keys;
        builder->color = quarter % 2 ? YELLOW : ORANGE;
        build_box(builder, "turntable", (double[]){0, 2.5}, 0, 2.5, 0, 0.25);
    }
}

/* Builds a ladder up a diving tower, beside a tank that has a ramp up to its edge. */
static void build_pool(Builder *builder) {
    build_at(builder, 20, -9, 180);
    builder->color = VIOLET;
    build_block(builder, "tower", 3, 0, 3, 0, 5);
    build_ladder(builder, 0, 0, 5);
    builder->color = WALL;
    build_block(builder, "tank", 6, 3, 3.5, 0, 2.6);
    build_block(builder, "tank", 6, 10, 11.5, 0, 2.6);
    build_box(builder, "tank", (double[]){-3, -2.5}, 3.5, 10, 0, 2.6);
    build_box(builder, "tank", (double[]){2.5, 3}, 3.5, 10, 0, 2.6);
    build_block(builder, "pool-water", 5, 3.5, 10, 0, 2.3);
    builder->color = GREEN;
    build_ramp(builder, "ramp", 3, 11.5, 16.5, 2.6, 0);
}

static void build_one_way_and_ice(Builder *builder) {
    builder->color = ORANGE;
    build_at(builder, 20, 11, 180);
    for (int i = 1; i <= 4; i++) {
        build_block(builder, "deck-oneway", 3, 0.5 * i, 3 + 0.5 * i, 0.8 * i - 0.1, 0.8 * i);
    }
    builder->color = FROST;
    build_at(builder, 15, 20, 90);
    build_block(builder, "rink-ice", 6, 0, 14, 0, 0.02);
}

static void build_crusher(Builder *builder) {
    TreadKey keys[SHUTTLE_KEYS];
    build_at(builder, -3, 21, 90);
    builder->color = WALL;
    build_block(builder, "anvil", 3, 5, 6, 0, 2.2);
    builder->color = RED;
    set_shuttle_keys(builder, keys, tread_vec3(-4, 0, 0), 1, 2);
    build_block(builder, "crusher", 3, 0, 1, 0, 2.2);
}

void build_outer_stations(Builder *builder) {
    build_platforms(builder);
    build_turntable(builder);
    build_pool(builder);
    build_one_way_and_ice(builder);
    build_crusher(builder);
    build_climbing_wall(builder);
}
