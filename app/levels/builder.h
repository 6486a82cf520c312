/* Builds the shapes of the levels that are made in code. */
#ifndef TREAD_APP_LEVELS_BUILDER_H
#define TREAD_APP_LEVELS_BUILDER_H

#include <tread/level.h>

enum {
    GROUND = 0xA9B2BA,
    WALL = 0xE2DDD2,
    ORANGE = 0xF08A3C,
    BLUE = 0x4C97DE,
    RED = 0xDE5A55,
    YELLOW = 0xF2C44C,
    GREEN = 0x62B97C,
    VIOLET = 0x9B82D8,
    FROST = 0xC4ECFA
};

/* After a failure, every later call does nothing, and build_finish reports the failure. */
typedef struct Builder {
    TreadLevel *level;
    TreadError *error;
    bool has_failed;

    /* The local frame in which shapes are given. Its +X is right, and its -Z is ahead. */
    TreadVec3 origin;
    double yaw_degrees;
    uint32_t color; /* The colour of the shapes that follow, as 0xRRGGBB. */
    /* The animation of the shapes that follow, about the frame's origin. build_at clears it. */
    const TreadKey *keys;
    size_t key_count;
    double mass;    /* The mass of the props that follow, in kg. */
    bool is_hidden; /* The shapes that follow are not drawn. */
} Builder;

void build_at(Builder *builder, double x, double z, double yaw_degrees);

/* Transforms a point from the builder's frame to the level's. */
TreadVec3 build_point(const Builder *builder, double right, double up, double ahead);

/* Extrudes a convex, counter-clockwise outline of (ahead, up) pairs from x = `left` to x =
 * `right`. */
void build_prism(Builder *builder, const char *name, const double (*outline)[2], int count,
                 double left, double right);

/* A block or a ramp is centred on x = 0, and runs from `near` to `far` ahead. */
void build_block(Builder *builder, const char *name, double width, double near, double far,
                 double bottom, double top);
void build_ramp(Builder *builder, const char *name, double width, double near, double far,
                double near_top, double far_top);

/* Builds a block between the two values of x in `sides`. */
void build_box(Builder *builder, const char *name, const double sides[2], double near, double far,
               double bottom, double top);

/* Builds orange stairs of 0.18 by 0.28 m, which rise from the ground `near` ahead. */
void build_staircase(Builder *builder, double width, double near, int stairs);

/* Builds a ladder with yellow rungs, on a wall that is `wall` ahead. */
void build_ladder(Builder *builder, double wall, double bottom, double top);

/* Builds `count` quads, each from four corners in the level's frame and one colour. */
void build_quads(Builder *builder, const char *name, const TreadVec3 *corners,
                 const uint32_t *colors, size_t count);

void build_marker(Builder *builder, const char *name, TreadVec3 position);

/* Adds the spawn, and hands the level to the caller. If any call has failed, this destroys the
 * level and returns false. */
bool build_finish(Builder *builder, TreadVec3 spawn, TreadLevel **level);

#endif
