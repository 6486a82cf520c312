/* What a mover remembers from tick to tick. Directions are in the axes of the body's frame, with +Y
 * up. Nothing here is API, and any release may change it. */
#ifndef TREAD_PRIVATE_MOVER_H
#define TREAD_PRIVATE_MOVER_H

#include "../controller.h"

/* A body that has run into a crushed character or car. */
typedef struct TreadCrusher {
    TreadBodyId body;
    TreadVec3
        point; /* Where the crushed body's centre then was, in the crusher's own coordinates. */
} TreadCrusher;

#define TREAD_MAX_CRUSHERS 4

typedef struct TreadCrush {
    TreadCrusher by[TREAD_MAX_CRUSHERS]; /* Unused slots are all zero. */
    /* Dynamic bodies that squeeze the capsule, ending with TREAD_NO_BODY. The capsule passes
     * through them, and their physics engine moves them out. */
    TreadBodyId ignored[TREAD_MAX_CRUSHERS + 1];
} TreadCrush;

/* A slide down a steep face. It is all zero if there is none. */
typedef struct TreadSlide {
    TreadVec3 downhill; /* The unit vector in which gravity takes the capsule along the face. */
    double speed;       /* The horizontal speed in that direction, in m/s. */
    double height; /* Metres of fall that steep contacts have deflected, up to a radius. This may be
                      all that is set. */
    bool is_surfing; /* The controller lets its next move push against the slide. */
} TreadSlide;

typedef struct TreadMoverMemory {
    TreadCrush crush;
    TreadBodyId pusher;   /* A dynamic body that pushed the capsule in the last ride. */
    bool was_airborne;    /* Nothing supported the capsule in the last ride. */
    bool on_one_way;      /* The ground is a one-way platform. */
    bool on_dynamic;      /* The ground is a dynamic body. */
    bool against_dynamic; /* The obstacle is a dynamic body. */
    TreadVec3 walls[2];   /* The normals of the walls that deflected the last move, or zero. */
    TreadSlide slide;
    double pushed_rise; /* Metres by which the last ride pushed the capsule up in the air. The next
                           move deducts them. */
    double inherited_rise; /* The upward speed that the capsule took from the platform that it left,
                              in m/s. */
    double ridge_rise; /* Metres that the capsule has climbed on steep contacts with no tread. */
    double
        shove_speed; /* The speed at which heavier characters came on in the last move, in m/s. */
} TreadMoverMemory;

#endif
