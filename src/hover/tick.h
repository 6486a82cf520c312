/* What the phases of one hover tick share. Vectors are in world space. */
#ifndef TREAD_HOVER_TICK_H
#define TREAD_HOVER_TICK_H

#include "base/status.h"
#include "base/vec.h"

#include <tread/hover.h>

/* The result of a downward cast from the capsule. */
typedef struct GroundCast {
    TreadHit hit;   /* Not `found` if the ground is out of reach or too steep. */
    Vec3 face;      /* The normal of the face that was hit. On an edge, the hit's own differs. */
    double gap;     /* Distance to the ground from the bottom of an upright capsule, in m. */
    Vec3 velocity;  /* The ground's velocity at the hit, in m/s. */
    TreadBody body; /* The body that was hit. */
} GroundCast;

typedef struct HoverTick {
    TreadHover *hover;
    const TreadHoverTuning *tuning;
    const TreadHoverCommand *command;
    const TreadBody *body; /* The character's own dynamic body. */
    TreadQuery *query;
    double dt;          /* The length of the tick, in s. */
    double mass;        /* The body's real mass, in kg. */
    TreadFilter filter; /* The character's filter, which ignores its own body. */
    Axes axes;          /* The axes of the character's frame, whose Y is up. */
    Vec3 forward;       /* The horizontal direction of the command's yaw. */
    Vec3 stick;         /* The move stick, as a horizontal vector no longer than 1. */
    GroundCast ground_cast;
    Vec3 acceleration; /* The acceleration that the movement force gives, in m/s². */
} HoverTick;

static inline Vec3 horizontal_part(const HoverTick *tick, Vec3 v) {
    return vec_add_scaled(v, tick->axes.y, -vec_dot(v, tick->axes.y));
}

#endif
