/* A character that is a true rigid body: a capsule in the game's physics engine, which floats on a
 * spring and is moved only by forces. Its state and a command go in, and forces come out. */
#ifndef TREAD_HOVER_H
#define TREAD_HOVER_H

#include "walker.h"

/* The values of TreadHoverTuning.facing. */
#define TREAD_FACE_MOVEMENT 0
#define TREAD_FACE_LOOK 1
#define TREAD_FACE_LOCKED 2 /* for first person: upright, and it neither turns nor leans */

/* Start from tread_hover_default_tuning. Make the engine's capsule to match the first three,
 * centred on its origin, with no friction and no damping. */
typedef struct TreadHoverTuning {
    double radius, height; /* m */
    double mass;           /* kg. Only for making the body: a step uses the mass that it has */
    double gravity;        /* m/s²; it must be the engine's */

    double ride_height, crouch_ride_height; /* m from the capsule to the ground */
    double ride_frequency, ride_damping;    /* Hz, and a ratio: 1 does not overshoot */
    double max_slope_degrees;               /* the steepest ground that bears it */

    double upright_frequency, upright_damping; /* Hz and a ratio, of the spring that rights it */
    double facing;                             /* one of TREAD_FACE_* */
    double lean; /* rad of tilt for an acceleration as strong as gravity */

    double walk_speed, sprint_speed, crouch_speed; /* m/s */
    double acceleration, air_acceleration;         /* m/s² */
    double max_force;                              /* N */
    /* Two curves. They multiply those rates and that force, by the degrees between the way that it
     * wants to go and the way that it is going. */
    double rate_at_0, rate_at_60, rate_at_90, rate_at_120, rate_at_180;      /* times */
    double force_at_0, force_at_60, force_at_90, force_at_120, force_at_180; /* times */

    /* As the walker's. */
    double jump_speed;                    /* m/s */
    double coyote_time, jump_buffer_time; /* s */
    double grab_reach;                    /* m */
    double grab_strength;                 /* N */
    double throw_speed;                   /* m/s */
} TreadHoverTuning;

/* As for the walker. */
TREAD_API TreadHoverTuning tread_hover_default_tuning(void);
TREAD_API const TreadField *tread_hover_fields(size_t *count);
TREAD_API TreadStatus tread_hover_check_tuning(const TreadHoverTuning *tuning);

/* The same as the walker's. It has no dash. */
typedef TreadWalkerCommand TreadHoverCommand;

/* Plain data. The body itself is the engine's to save and restore. */
typedef struct TreadHover {
    TreadFilter filter; /* what it stands on and grabs; each step has it ignore its own body */

    /* Read only. */
    TreadMotion motion;   /* its feet are at ride height below the capsule */
    uint32_t events;      /* the TreadEvent bits of the last tick */
    TreadContact ground;  /* what its spring bears on */
    TreadVec3 drift;      /* m/s: the ground's velocity, or in the air what it has kept of that */
    double yaw;           /* rad that it is turning to face */
    double ride_height;   /* m, now */
    TreadBodyId load;     /* that it carries, or TREAD_NO_BODY */
    TreadVolumes volumes; /* that it is in, or has just left */
    TreadHoverMemory memory;
    TreadForces forces; /* the first is on its own body. Apply them before the next physics step */
} TreadHover;

/* Makes the state, and gives the pose for the engine's capsule.
 * Gives TREAD_NO_ROOM if the capsule would overlap something. */
TREAD_API TreadStatus tread_hover_spawn(TreadHover *hover, const TreadHoverTuning *tuning,
                                        TreadSpawn spawn, TreadQuery *query, TreadPose *pose);

/* Call this when the game has put the body somewhere else, so that the camera does not sweep. */
TREAD_API TreadStatus tread_hover_teleported(TreadHover *hover, const TreadHoverTuning *tuning,
                                             TreadPose pose);

/* Works out the forces for the engine's next step, of `dt` seconds. `body` is its own, now. */
TREAD_API TreadStatus tread_hover_step(TreadHover *hover, const TreadHoverTuning *tuning,
                                       const TreadHoverCommand *command, const TreadBody *body,
                                       TreadQuery *query, double dt);

/* Call this after the engine's step. It brings the motion up to date, for the camera. */
TREAD_API TreadStatus tread_hover_follow(TreadHover *hover, const TreadHoverTuning *tuning,
                                         TreadPose pose);

#endif
