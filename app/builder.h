/* Shapes for the levels that are made in code. */
#ifndef TREAD_APP_BUILDER_H
#define TREAD_APP_BUILDER_H

#include <tread/level.h>

/* Once something fails, the rest does nothing. */
typedef struct Builder {
    TreadLevel *level;
    TreadError *error;
    bool has_failed;

    /* The frame that shapes are given in: x is to the right, and they extend ahead along -z. */
    TreadVec3 origin;
    double yaw_degrees;
    uint32_t color; /* 0xRRGGBB, for the shapes that follow */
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

void build_marker(Builder *builder, const char *name, TreadVec3 position);

#endif
