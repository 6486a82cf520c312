/* A first-person walker. It walks, jumps and takes stairs, rides platforms, climbs and swims. */
#ifndef TREAD_WALKER_H
#define TREAD_WALKER_H

#include "jobs.h"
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

    double terminal_speed; /* m/s, the fastest fall */
    double fall_gravity;   /* multiplies gravity on the way down */
    double climb_speed;    /* m/s, on a ladder and onto a ledge */
    double swim_speed;     /* m/s */
    double bank_height;    /* m above the water, of the highest bank that it climbs out on */
    double up_turn_rate;   /* rad/s at which it turns to a new gravity */
    double dash_time;      /* s that a dash takes */
    double dash_cooldown;  /* s from the end of one to the start of the next */
    double stop_speed;     /* m/s below which friction no longer weakens */

    /* Among loose bodies. */
    double mass;          /* kg that it weighs on them with */
    double push_force;    /* N */
    double grab_reach;    /* m from the shoulder */
    double grab_strength; /* N */
    double throw_speed;   /* m/s, for a light load */

    /* Each of these is off at 0, which is its default. */
    double jump_cut;         /* 0 to 1: the share of a jump's speed that letting go takes away */
    double air_jumps;        /* how many jumps it has in the air */
    double dash_distance;    /* m */
    double mantle_reach;     /* m above the feet, of the highest ledge that it pulls itself onto */
    double friction;         /* 1/s. With it, the ground is as in Quake */
    double strafe_speed;     /* m/s. With it the air is too: the stick adds speed up to this */
    double flat_foot;        /* 1: it keeps its height on a ledge */
    double turn_with_ground; /* 1: its frame, and so the view, turns with a platform */
    double lift_throw;       /* 0 to 1: the share of its speed that it keeps when a lift stops */
} TreadWalkerTuning;

/* A plain first-person game: 1.8 m tall, 5 m/s, with a jump of 1 m. */
TREAD_API TreadWalkerTuning tread_walker_default_tuning(void);

/* Every field of the tuning, with its unit and range. */
TREAD_API const TreadField *tread_walker_fields(size_t *count);

/* The check that every step makes, for trying a tuning before using it. */
TREAD_API TreadStatus tread_walker_check_tuning(const TreadWalkerTuning *tuning);

/* One tick's intent. All zero is nothing pressed. */
typedef struct TreadWalkerCommand {
    double forward, right; /* the stick, -1 to 1; together they count as no longer than 1 */
    double yaw;            /* rad about up. With +Y up, 0 faces -Z and pi/2 faces -X */
    double pitch;          /* rad, positive up. Only swimming, ladders and grabbing depend on it */
    TreadButton jump, sprint, crouch, dash; /* press the first and last, and hold the others */
    TreadButton grab;       /* hold it to carry; or tap it to take, and again to drop */
    TreadButton throw_load; /* throws what it carries */
} TreadWalkerCommand;

/* Describes one button of a command, for scripts, editors and bindings. */
typedef struct TreadButtonField {
    const char *name;   /* The member's name in the command, such as "throw_load". */
    const char *action; /* The input action and script input that press it, such as "throw". */
    size_t offset;      /* Bytes from the start of the command to the TreadButton. */
} TreadButtonField;

/* Lists every button of TreadWalkerCommand. `count` receives how many there are. */
TREAD_API const TreadButtonField *tread_walker_buttons(size_t *count);

/* What moved the walker in a tick. Walking includes jumping and falling. */
typedef enum TreadGait {
    TREAD_WALKING,
    TREAD_CLIMBING,
    TREAD_SWIMMING,
    TREAD_DASHING,
    TREAD_MANTLING
} TreadGait;

/* Returns a gait's name as traces print it, such as "climbing". Gaits count up from 0, and the
 * first value past the last gait gives NULL. */
TREAD_API const char *tread_gait_name(TreadGait gait);

/* Plain data: copy it to save, and copy it back to restore. */
typedef struct TreadWalker {
    TreadMover mover; /* position, velocity, ground, volumes and filter */
    TreadVec3 up;     /* what it turns back to outside gravity volumes; yours to set */

    /* Read only. */
    TreadMotion motion; /* for a camera or a renderer */
    double height;      /* m, of the capsule now */
    uint32_t events;    /* the TreadEvent bits of the last tick */
    TreadGait gait;     /* what moved it in the last tick */
    TreadBodyId load;   /* that it carries, or TREAD_NO_BODY */
    uint32_t air_jumps; /* that it has made since it last had a footing */
    double dash_wait;   /* s until the dash has cooled down */
    TreadWalkerMemory memory;
    TreadForces forces; /* on loose bodies, for their engine to apply */
} TreadWalker;

/* Makes a walker, standing and at rest, freed from any overlap by the shortest way. */
TREAD_API TreadStatus tread_walker_spawn(TreadWalker *walker, const TreadWalkerTuning *tuning,
                                         TreadSpawn spawn, TreadQuery *query);

/* Puts the feet somewhere else. It keeps its own velocity, its crouch and its timers. */
TREAD_API TreadStatus tread_walker_teleport(TreadWalker *walker, const TreadWalkerTuning *tuning,
                                            TreadVec3 feet, TreadQuery *query);

/* Adds to its velocity, as a blast or a jump pad does. An upward part takes it off the ground, and
 * any ends a climb, a mantle or a dash. */
TREAD_API TreadStatus tread_walker_push(TreadWalker *walker, TreadVec3 velocity);

/* What to publish after each tick, so that others meet this walker. */
TREAD_API TreadCharacter tread_walker_character(const TreadWalker *walker,
                                                const TreadWalkerTuning *tuning);

/* Advances one tick of `dt` seconds, which must be above 0 and at most 1. */
TREAD_API TreadStatus tread_walker_step(TreadWalker *walker, const TreadWalkerTuning *tuning,
                                        const TreadWalkerCommand *command, TreadQuery *query,
                                        double dt);

/* Steps `count` walkers that share a tuning, each with its own command, as tread_jobs_run does. */
TREAD_API TreadStatus tread_walker_step_all(TreadWalker *walkers, const TreadWalkerTuning *tuning,
                                            const TreadWalkerCommand *commands, uint32_t count,
                                            const TreadJobs *jobs, double dt);

#endif
