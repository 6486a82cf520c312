/* What the moves that controllers share remember from tick to tick. Directions are in the axes of
 * the body's frame, with +Y up. Nothing here is API, and any release may change it. */
#ifndef TREAD_PRIVATE_MOVES_H
#define TREAD_PRIVATE_MOVES_H

#include "../controller.h"

typedef struct TreadJump {
    double coyote_left; /* Seconds for which a jump still works off the ground. */
    double buffer_left; /* Seconds for which the last press still counts. */
    uint32_t air_jumps; /* Air jumps made since the body was last supported. */
    TreadButton button; /* The jump button in the last tick. */
    bool button_seen;   /* False until the first tick, so that earlier taps of any button do not
                           count. */
    bool can_cut; /* The body is rising from a jump that releasing the button would shorten. */
} TreadJump;

typedef struct TreadClimb {
    TreadBodyId ladder;
    TreadVec3 toward;     /* The horizontal direction from the climber to the ladder. */
    double cooldown_left; /* Seconds until a climber that jumped off can take hold again. */
} TreadClimb;

typedef struct TreadMantle {
    TreadBodyId ledge;
    TreadVec3 direction;        /* Horizontal, onto the ledge. */
    double rise_left, run_left; /* Metres still to go: first up, and then along the direction. */
} TreadMantle;

typedef struct TreadGrab {
    TreadBodyId body; /* The load, or TREAD_NO_BODY. */
    TreadBodyId
        last_ground; /* The body last stood on. Lifting it would be flying, so it is refused. */
    double distance; /* Metres from the shoulder at which the load's centre is held. */
    double slack;    /* Metres that the load may be from there before it is dropped. */
    double load;     /* The weight that the character supports, in N. */
    double held_for; /* Seconds for which the grab button has been down. */
    TreadButton grab, throw_load; /* The buttons in the last tick. */
    bool is_reaching;             /* The grab button is down, and nothing has been caught yet. */
} TreadGrab;

#endif
