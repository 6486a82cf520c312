/* Runs a hover character's scene with several capsules, tick rates and up directions, and builds
 * its ground. */
#ifndef TREAD_TESTS_HOVER_VARIANTS_H
#define TREAD_TESTS_HOVER_VARIANTS_H

#include "support/scene/sandbox.h"

typedef struct Variant {
    double hz;
    double scale; /* The capsule's size and ride height, as a multiple of the default ones. */
    double tilt;  /* The angle between up and +Y, in degrees. */
} Variant;

#define EACH_VARIANT(variant)                                                                      \
    EACH(Variant, variant, {60, 1, 0}, {30, 1, 0}, {500, 1, 0}, {30, 0.6, 0}, {144, 0.6, 0},       \
         {50, 1.5, 0}, {240, 1.5, 0}, {60, 1, 90}, {90, 1, 130})

/* The default capsule, at each of the usual tick rates. */
#define EACH_RATE(variant) EACH(Variant, variant, {30, 1, 0}, {60, 1, 0}, {144, 1, 0}, {500, 1, 0})

/* The height of a jump on horizontal ground, in m. */
#define JUMP_HEIGHT 1.033

/* Restarts the sandbox, and adds a hover character that is yet to be spawned. `value` is what the
 * test varies, for the description of the case. */
static inline Actor *begin_variant(Sandbox *sandbox, const Variant *variant, double value) {
    const TreadVec3 axis =
        variant->tilt == 90 ? xyz(1, 0, 0) : xyz(0.6, 0, 0.8); /* Z up, or askew. */
    describe_case("%s; %g Hz, scale %g, tilt %g, with %g", sandbox->engine, variant->hz,
                  variant->scale, variant->tilt, value);
    sandbox_reset_turned(sandbox, rotation_about(axis, variant->tilt));
    sandbox->hz = variant->hz;
    Actor *actor = sandbox_add_actor(sandbox, true);
    actor->tuning.radius *= variant->scale;
    actor->tuning.height *= variant->scale;
    actor->tuning.ride_height *= variant->scale;
    return actor;
}

static inline double gradient_of(double degrees) { return tan(degrees * TREAD_DEGREES); }

/* Adds a mesh of two triangles, whose corners go anticlockwise about its front. */
static inline void add_quad(Sandbox *sandbox, TreadVec3 a, TreadVec3 b, TreadVec3 c, TreadVec3 d) {
    sandbox_add_mesh(sandbox, (TreadVec3[]){a, b, c, a, c, d}, 6);
}

/* Adds a strip, 100 m wide in X, between two points given by their distance along -Z and their
 * height. Its front faces up if it leads away from the origin. */
static inline void add_strip(Sandbox *sandbox, double from, double from_y, double to, double to_y) {
    add_quad(sandbox, xyz(-50, from_y, -from), xyz(50, from_y, -from), xyz(50, to_y, -to),
             xyz(-50, to_y, -to));
}

/* Adds a slope that starts 4 m along -Z, and a horizontal top beyond its crest. Returns the crest's
 * distance along -Z. */
static inline double add_slope(Sandbox *sandbox, double degrees, double height) {
    const double crest = 4 + height / gradient_of(degrees);
    add_strip(sandbox, 4, 0, crest, height);
    add_strip(sandbox, crest, height, crest + 50, height);
    return crest;
}

/* Adds stairs that start 4 m along -Z, and a landing at their top. */
static inline void add_stairs(Sandbox *sandbox, double rise, double depth, int count) {
    for (int i = 0; i < count; i++) {
        const double riser = 4 + i * depth;
        add_strip(sandbox, riser, i * rise, riser, (i + 1) * rise);
        add_strip(sandbox, riser, (i + 1) * rise, riser + (i + 1 < count ? depth : 50),
                  (i + 1) * rise);
    }
}

/* Asserts that the character stands where it is for a second, with no vibration. */
static inline void assert_stands_still(Sandbox *sandbox, const Actor *actor) {
    const TreadVec3 start = actor->feet;
    for (const double end = sandbox->time + 1; sandbox->time < end;) {
        sandbox_tick(sandbox);
        assert_that(actor->grounded);
        assert_vec_near(actor->feet, start, 1e-3);
    }
}

/* Jumps, and returns how far the character rises within a second. */
static inline double rise_of_jump(Sandbox *sandbox, Actor *actor) {
    const double start = actor->highest = actor->feet.y;
    sandbox_tap(sandbox, &actor->command.jump);
    sandbox_run(sandbox, 1);
    return actor->highest - start;
}

#endif
