/* Shapes for the levels that are made in code. */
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

/* Once something fails, the rest does nothing. */
typedef struct Builder {
    TreadLevel *level;
    TreadError *error;
    bool has_failed;

    /* The frame that shapes are given in: x is to the right, and they extend ahead along -z. */
    TreadVec3 origin;
    double yaw_degrees;
    uint32_t color;       /* 0xRRGGBB, for the shapes that follow */
    const TreadKey *keys; /* and their motion, about the frame's origin; build_at clears it */
    size_t key_count;
    double mass; /* kg, of the loose props that follow */
} Builder;

void build_at(Builder *builder, double x, double z, double yaw_degrees);

/* A point of the frame, in the level. */
TreadVec3 build_point(const Builder *builder, double right, double up, double ahead);

/* A convex outline of (ahead, up) pairs, counter-clockwise, drawn out between two values of x. */
void build_prism(Builder *builder, const char *name, const double (*outline)[2], int count,
                 double left, double right);

/* These are centred on x = 0, and run from `near` to `far` ahead. */
void build_block(Builder *builder, const char *name, double width, double near, double far,
                 double bottom, double top);
void build_ramp(Builder *builder, const char *name, double width, double near, double far,
                double near_top, double far_top);

/* A block between two values of x. */
void build_box(Builder *builder, const char *name, const double sides[2], double near, double far,
               double bottom, double top);

/* Four corners of the level for each, and a colour for each. */
void build_quads(Builder *builder, const char *name, const TreadVec3 *corners,
                 const uint32_t *colors, size_t count);

void build_marker(Builder *builder, const char *name, TreadVec3 position);

/* Adds the spawn, and hands the level over. If anything has failed, it destroys the level. */
bool build_finish(Builder *builder, TreadVec3 spawn, TreadLevel **level);

#endif
