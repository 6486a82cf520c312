/* A first-person walker: it walks, sprints, crouches, jumps and takes stairs. */
#ifndef TREAD_WALKER_H
#define TREAD_WALKER_H

#include "controller.h"
#include "mover.h"

/* Start from tread_walker_default_tuning. It may change between steps. */
typedef struct TreadWalkerTuning {
    double radius;            /* m, of the capsule */
    double height;            /* m, standing; at least twice the radius */
    double crouch_height;     /* m; from twice the radius to the height */
    double walk_speed;        /* m/s */
    double sprint_speed;      /* m/s */
    double crouch_speed;      /* m/s */
    double acceleration;      /* m/s², on the ground, speeding up and slowing down alike */
    double air_acceleration;  /* m/s², off the ground */
    double gravity;           /* m/s², against up */
    double jump_speed;        /* m/s, at take-off */
    double coyote_time;       /* s for which a jump still works after leaving the ground */
    double jump_buffer_time;  /* s for which a press waits for the ground */
    double step_height;       /* m, the highest step that it walks up */
    double max_slope_degrees; /* the steepest ground that it stands on, inclusive */
} TreadWalkerTuning;

TREAD_API TreadWalkerTuning tread_walker_default_tuning(void);

/* Every field of the tuning, with its unit and range. */
TREAD_API const TreadField *tread_walker_fields(size_t *count);

/* The check that every step makes, for trying a tuning before using it. */
TREAD_API TreadStatus tread_walker_check_tuning(const TreadWalkerTuning *tuning);

/* One tick's intent. All zero is nothing pressed. */
typedef struct TreadWalkerCommand {
    double forward, right; /* the stick, -1 to 1; together they count as no longer than 1 */
    double yaw;            /* rad about up. With +Y up, 0 faces -Z and pi/2 faces -X */
    double pitch;          /* rad, positive up. Walking does not depend on it */
    TreadButton jump, sprint, crouch;
} TreadWalkerCommand;

/* Plain data: copy it to save, and copy it back to restore. */
typedef struct TreadWalker {
    TreadMover mover; /* position, velocity, ground and filter */
    TreadMotion motion;
    TreadJumpTimer jump;
    double height;   /* m, of the capsule now */
    uint32_t events; /* the TreadEvent bits of the last tick */
} TreadWalker;

/* Where and how a walker starts. */
typedef struct TreadSpawn {
    TreadVec3 feet;
    TreadVec3 up; /* any length but zero */
    double yaw;   /* rad */
    TreadFilter filter;
} TreadSpawn;

/* With +Y up, facing -Z, colliding with everything. */
TREAD_API TreadSpawn tread_spawn_at(TreadVec3 feet);

/* Makes a walker, standing and at rest, freed from any overlap by the shortest way. */
TREAD_API TreadStatus tread_walker_spawn(TreadWalker *walker, const TreadWalkerTuning *tuning,
                                         TreadSpawn spawn, TreadQuery *query);

/* Puts the feet somewhere else. It keeps its velocity, its crouch and its timers. */
TREAD_API TreadStatus tread_walker_teleport(TreadWalker *walker, const TreadWalkerTuning *tuning,
                                            TreadVec3 feet, TreadQuery *query);

/* Advances one tick of `dt` seconds, which must be above 0 and at most 1. */
TREAD_API TreadStatus tread_walker_step(TreadWalker *walker, const TreadWalkerTuning *tuning,
                                        const TreadWalkerCommand *command, TreadQuery *query,
                                        double dt);

#endif
