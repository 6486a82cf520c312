/* The hover character: a physics-based character controller. Its capsule is a dynamic body in the
 * game's physics engine, which floats above the ground on a spring and is moved only by forces. A
 * step reads that body and a command, and produces the forces. */
#ifndef TREAD_HOVER_H
#define TREAD_HOVER_H

#include "private/hover.h"
#include "walker.h"

/* The values of TreadHoverTuning.facing. The body can turn to face its direction of movement, or
 * turn to the command's yaw, or be locked, for first person: upright, neither turning nor
 * leaning. */
#define TREAD_FACE_MOVEMENT 0
#define TREAD_FACE_LOOK 1
#define TREAD_FACE_LOCKED 2

/* The hover character's settings. Start from tread_hover_default_tuning. Make the physics engine's
 * capsule with this radius, height and mass, centred on its origin, with no friction and no
 * damping. */
typedef struct TreadHoverTuning {
    double radius, height; /* Radius and total height of the capsule, in m. */
    double mass;           /* Mass for making the body, in kg. A step uses the body's real mass. */
    double gravity; /* Downward acceleration, in m/s². It must match the physics engine's. */

    double ride_height, crouch_ride_height; /* Standing and crouching gap to the ground, in m. */
    double ride_frequency, ride_damping; /* The suspension spring's frequency in Hz, and its damping
                                          * ratio: 1 does not overshoot. */
    double max_slope_degrees; /* Slope limit: the steepest walkable ground, in degrees. */

    double upright_frequency, upright_damping; /* Frequency in Hz, and damping ratio, of the spring
                                                * that rights and turns the body. */
    double facing; /* What the body turns to face: one of the TREAD_FACE values. */
    double lean;   /* Tilt into an acceleration, in rad for an acceleration as strong as gravity. */

    double walk_speed, sprint_speed, crouch_speed; /* Top speeds over the ground, in m/s. */
    double acceleration, air_acceleration; /* Ground and air acceleration limits, in m/s². */
    double max_force;                      /* Maximum horizontal force that moves the body, in N. */

    /* Two curves make sharp turns quicker. Each is sampled at 0, 60, 90, 120 and 180 degrees
     * between the wanted direction and the present direction of movement. */
    double rate_at_0, rate_at_60, rate_at_90, rate_at_120, rate_at_180;      /* Multipliers of both
                                                                              * accelerations. */
    double force_at_0, force_at_60, force_at_90, force_at_120, force_at_180; /* Multipliers of
                                                                              * `max_force`. */

    double jump_speed;                    /* Upward speed at take-off, in m/s. */
    double coyote_time, jump_buffer_time; /* Time for which a jump still works after leaving the
                                           * ground, and for which a press waits to land, in s. */
    double grab_reach;    /* Maximum distance from the shoulder to a body to pick up, in m. */
    double grab_strength; /* Maximum force with which a carried body is held, in N. */
    double throw_speed;   /* Speed of a thrown body, in m/s. A heavy body is thrown more slowly. */

    double swim_speed;   /* Top speed when swimming, in m/s. */
    double bank_height;  /* Highest bank that a swimmer climbs onto, in m above the water. */
    double up_turn_rate; /* Rate at which the capsule aligns with a new gravity, in rad/s. */
} TreadHoverTuning;

/* Returns the tuning of a 70 kg character that stands 1.8 m tall and walks at 5 m/s. */
TREAD_API TreadHoverTuning tread_hover_default_tuning(void);

/* Lists the members of TreadHoverTuning, with units and ranges. `count` receives how many. */
TREAD_API const TreadField *tread_hover_fields(size_t *count);

/* Validates a hover character's tuning, as every step does. Gives TREAD_BAD_VALUE, naming the
 * member, if a value is out of its range or conflicts with another. */
TREAD_API TreadStatus tread_hover_check_tuning(const TreadHoverTuning *tuning);

/* The hover character's input for one tick. It is the walker's command, with `dash` ignored. The
 * physics engine collides the body and has its own joints, so a step gives TREAD_BAD_VALUE for a
 * rope or for TREAD_DRIVE_NO_COLLISION. */
typedef TreadWalkerCommand TreadHoverCommand;

/* A hover character's state, as plain data. The body's pose and velocity are not in the state: save
 * and restore those through the physics engine. */
typedef struct TreadHover {
    TreadFilter filter; /* The collision filter for finding the ground and bodies to grab. Each step
                         * sets its `ignore` to the character's own body. */

    /* The members from `motion` to `gait` are read only. */
    TreadMotion motion;  /* The last two poses. The feet are `ride_height` below the capsule. */
    uint32_t events;     /* The TreadEvent bits of the last tick. */
    TreadContact ground; /* The ground that supports the spring. */
    TreadVec3 drift; /* Platform velocity in m/s, or in the air the velocity inherited from it. */
    double yaw;      /* The facing that the body is turning toward, in rad about up. */
    double ride_height;   /* The gap that the spring is now holding under the capsule, in m. */
    TreadBodyId load;     /* Id of the body that the character is carrying, or TREAD_NO_BODY. */
    TreadVolumes volumes; /* The volumes (triggers) that the character is in, or has just left. */
    TreadHoverMemory memory;
    TreadForces forces; /* The forces to apply before the next physics step. The first acts on the
                         * character's own body. */
    TreadGait gait; /* The movement mode of the last tick: walking, swimming, mantling or driven. */

    /* You may write the remaining member. Do so if you turn the physics engine's gravity. */
    TreadVec3 up; /* The up direction outside gravity volumes, or zero to keep the present up. */
} TreadHover;

/* Initialises a hover character's state. `pose` receives the pose at which to make the capsule in
 * the physics engine. Gives TREAD_NO_ROOM if the capsule would overlap something. */
TREAD_API TreadStatus tread_hover_spawn(TreadHover *hover, const TreadHoverTuning *tuning,
                                        TreadSpawn spawn, TreadQuery *query, TreadPose *pose);

/* Records that the game has teleported the body to `pose`, so that cameras do not interpolate
 * across the teleport. It also clears the inherited platform velocity, and ends a mantle. */
TREAD_API TreadStatus tread_hover_teleported(TreadHover *hover, const TreadHoverTuning *tuning,
                                             TreadPose pose);

/* Call this after loading a saved game, but not to begin a rollback. The next step then takes no
 * button as pressed, whether it was pressed since the save or is still down. A held body stays
 * held. */
TREAD_API TreadStatus tread_hover_resume(TreadHover *hover);

/* Computes `hover->forces` for the physics engine's next step of `dt` seconds, which must be above
 * 0 and at most 1. `body` is the character's own body as it is now, such as from tread_engine_read.
 * Gives TREAD_BAD_VALUE unless that body is dynamic (TREAD_KIND_LOOSE) and has an id. */
TREAD_API TreadStatus tread_hover_step(TreadHover *hover, const TreadHoverTuning *tuning,
                                       const TreadHoverCommand *command, const TreadBody *body,
                                       TreadQuery *query, double dt);

/* Does what tread_hover_step does, with the same result, and makes a report. The physics engine has
 * yet to move the body, so the report's `velocity` is that of the engine's last step. Its
 * collisions are what the body touches now, or runs into within this tick. */
TREAD_API TreadStatus tread_hover_step_and_report(TreadHover *hover, const TreadHoverTuning *tuning,
                                                  const TreadHoverCommand *command,
                                                  const TreadBody *body, TreadQuery *query,
                                                  double dt, TreadReport *report);

/* Updates `hover->motion` from the body's new pose, for cameras and drawing. Call it after each
 * step of the physics engine. */
TREAD_API TreadStatus tread_hover_follow(TreadHover *hover, const TreadHoverTuning *tuning,
                                         TreadPose pose);

#endif
