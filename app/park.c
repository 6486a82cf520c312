#include "park.h"
#include "builder.h"

#include <tread/vector.h>

/* The lap is a square with corners this far from the centre, run clockwise from the south-west. */
#define LAP 14.0
#define YARD 24.0
#define TRACK_WIDTH 3.0

static void build_yard(Builder *builder) {
    build_at(builder, 0, 0, 0);
    build_block(builder, "ground", 2 * YARD, -YARD, YARD, -0.5, 0);
    for (int side = 0; side < 4; side++) {
        build_at(builder, 0, 0, 90.0 * side);
        build_block(builder, "fence", 2 * YARD + 1, YARD, YARD + 0.5, -0.5, 2.5);
    }
}

/* Ten stairs up to a deck, and a 30 degree ramp down. */
static void build_stairs(Builder *builder) {
    build_at(builder, -LAP, LAP, 0);
    for (int i = 0; i < 10; i++) {
        build_block(builder, "stairs", TRACK_WIDTH, 7 + 0.28 * i, 7 + 0.28 * (i + 1), 0,
                    0.18 * (i + 1));
    }
    build_block(builder, "deck", TRACK_WIDTH, 9.8, 17, 0, 1.8);
    build_ramp(builder, "ramp", TRACK_WIDTH, 17, 17 + 1.8 / tan(30 * TREAD_DEGREES), 1.8, 0);
}

/* A 2 m gap to jump at a walk, and a 5 m one that needs a sprint. */
static void build_gaps(Builder *builder) {
    build_at(builder, -LAP, -LAP, -90);
    build_ramp(builder, "ramp", TRACK_WIDTH, 2, 5, 0, 1.2);
    build_block(builder, "platform", TRACK_WIDTH, 5, 8, 0, 1.2);
    build_block(builder, "platform", TRACK_WIDTH, 10, 15, 0, 1.2);
    build_block(builder, "platform", TRACK_WIDTH, 20, 24, 0, 1.2);
}

/* Three beams to crouch under. */
static void build_beams(Builder *builder) {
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

/* Kerbs up to the step limit, and a hurdle to jump. */
static void build_kerbs(Builder *builder) {
    build_at(builder, LAP, LAP, 90);
    for (int i = 0; i < 3; i++) {
        build_block(builder, "kerb", TRACK_WIDTH, 5 + 3.5 * i, 6.5 + 3.5 * i, 0, 0.15 + 0.1 * i);
    }
    build_block(builder, "hurdle", TRACK_WIDTH, 19, 19.3, 0, 0.6);
}

/* Slopes of 15, 30, 45 and 60 degrees, up to one deck. The last is too steep to walk. */
static void build_slopes(Builder *builder) {
    for (int i = 0; i < 4; i++) {
        build_at(builder, -4.5 + 3 * i, -6, 0);
        build_ramp(builder, "slope", 3, -1.5 / tan(15 * (i + 1) * TREAD_DEGREES), 0, 0, 1.5);
    }
    build_at(builder, 0, -6, 0);
    build_block(builder, "deck", 12, 0, 2, 0, 1.5);
}

/* Corners of 30, 90 and 135 degrees, open toward the centre. */
static void build_corners(Builder *builder) {
    static const double angles[] = {30, 90, 135};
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
    build_marker(&builder, "spawn", tread_vec3(-LAP, 0, LAP));
    if (builder.has_failed) {
        tread_level_destroy(builder.level);
        return false;
    }
    *level = builder.level;
    return true;
}
