/* What a hover character remembers from tick to tick. Nothing here is API, and any release may
 * change it. */
#ifndef TREAD_PRIVATE_HOVER_H
#define TREAD_PRIVATE_HOVER_H

#include "moves.h"

typedef struct TreadHoverMemory {
    /* The body's world velocity after the last tick's forces, if it hits nothing, in m/s. */
    TreadVec3 expected_velocity;
    double tick_ground_distance; /* Metres that the body covers on the ground in this tick. */
    bool is_jumping;             /* The body is rising from a jump or a push, off the spring. */
    TreadJump jump;
    TreadGrab grab;
    bool is_thrown;      /* A push or a slide has put the body in the air, and nothing brakes it. */
    double slide_height; /* Metres that the body has descended while it touches steep surfaces. */
    double uphill_boost; /* The speed that rising ground added to the last jump, in m/s. */
    TreadMantle mantle;
    bool is_diving;
    TreadVec3 frame_spin; /* The angular velocity of the frame in the last step, in rad/s. */
} TreadHoverMemory;

#endif
