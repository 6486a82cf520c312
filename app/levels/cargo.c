#include "levels/cargo.h"
#include "levels/builder.h"

#include <tread/vector.h>

#define YARD 16.0
#define BED_HEIGHT 1.0

enum { DARK = 0x39414D, WOOD = 0xC9985A };

static void build_yard(Builder *builder) {
    builder->color = GROUND;
    build_at(builder, 0, 0, 0);
    build_block(builder, "ground", 2 * YARD + 1, -YARD - 0.5, YARD + 0.5, -0.5, 0);
    builder->color = WALL;
    for (int side = 0; side < 4; side++) {
        build_at(builder, 0, 0, 90.0 * side);
        build_block(builder, "fence", 2 * YARD + side % 2, YARD, YARD + 0.5, 0, 2.5);
    }
}

static void build_crate(Builder *builder, TreadVec3 at, double size, double mass, uint32_t color) {
    builder->color = color;
    builder->mass = mass;
    build_at(builder, at.x, at.z, 0);
    build_block(builder, "crate-rigid", size, -size / 2, size / 2, at.y, at.y + size);
    builder->mass = 0;
}

static void build_crates(Builder *builder) {
    build_crate(builder, tread_vec3(0, 0, 4), 0.6, 20, ORANGE);
    build_crate(builder, tread_vec3(3, 0, 3), 0.9, 100, GREEN);
    build_crate(builder, tread_vec3(6, 0, 2), 1.2, 150, VIOLET);
    build_crate(builder, tread_vec3(10, 0, 0), 2, 2000, RED);
    for (int row = 0; row < 3; row++) {
        for (int i = 0; i < 3 - row; i++) {
            build_crate(builder, tread_vec3(-4.5 + 0.55 * i + 0.275 * row, 0.5 * row, 2), 0.5, 5,
                        YELLOW);
        }
    }
}

/* The seesaw is a dynamic plank on a static ridge. */
static void build_seesaw(Builder *builder) {
    const double ridge[][2] = {{-0.4, 0}, {0.4, 0}, {0, 0.45}};
    build_at(builder, -8, -3, 90);
    builder->color = DARK;
    build_prism(builder, "ridge", ridge, 3, -1, 1);
    builder->color = WOOD;
    builder->mass = 60;
    build_block(builder, "plank-rigid", 1.5, -3, 3, 0.455, 0.555);
    builder->mass = 0;
}

static void build_truck(Builder *builder) {
    build_at(builder, 0, -4, 0);
    builder->color = WOOD;
    build_ramp(builder, "ramp", 2.4, -3.5, 0, 0, BED_HEIGHT);
    build_block(builder, "bed", 2.4, 0, 5, BED_HEIGHT - 0.2, BED_HEIGHT);
    builder->color = BLUE;
    build_block(builder, "cab", 2.7, 5, 6.4, 0.5, 2.7);
    build_block(builder, "bonnet", 2.7, 6.4, 7.6, 0.5, 1.6);
    for (int side = -1; side <= 1; side += 2) {
        const double sides[2] = {side * 1.275 - 0.075, side * 1.275 + 0.075};
        builder->color = BLUE;
        build_box(builder, "side", sides, 0, 5, BED_HEIGHT - 0.2, BED_HEIGHT + 0.6);
        builder->color = DARK;
        for (int axle = 0; axle < 2; axle++) {
            const double at = 1.2 + 5.2 * axle;
            const double wheel[][2] = {{at - 0.17, 0},   {at + 0.17, 0},   {at + 0.4, 0.23},
                                       {at + 0.4, 0.57}, {at + 0.17, 0.8}, {at - 0.17, 0.8},
                                       {at - 0.4, 0.57}, {at - 0.4, 0.23}};
            build_prism(builder, "wheel", wheel, 8, side * 1.25 - 0.17, side * 1.25 + 0.17);
        }
    }
}

bool cargo_create(TreadLevel **level, TreadError *error) {
    Builder builder = {.error = error};
    if (!tread_level_create(&builder.level, error)) {
        return false;
    }
    build_yard(&builder);
    build_crates(&builder);
    build_seesaw(&builder);
    build_truck(&builder);
    return build_finish(&builder, tread_vec3(0, 0, 9), level);
}

TreadRoute cargo_route(void) {
    static const TreadWaypoint points[] = {{.position = {0, 0, 7}},
                                           {{0, 0, 4.8}, .crouch = true, .carry = true},
                                           {{0, 0, -6}, .carry = true}};
    return (TreadRoute){.points = points, .count = sizeof points / sizeof *points};
}

const Label *cargo_labels(void) {
    static const Label labels[] = {{"5 kg", {-3.95, 1.9, 2}}, {"100 kg", {3, 1.3, 3}},
                                   {"150 kg", {6, 1.6, 2}},   {"2,000 kg", {10, 2.4, 0}},
                                   {"Seesaw", {-8, 1.8, -3}}, {"Load the truck", {0, 3.1, -9.5}},
                                   {NULL, {0, 0, 0}}};
    return labels;
}
