/* The walker: a kinematic character controller. It walks, jumps, takes stairs, rides moving
 * platforms, climbs and swims. Its tuning turns on further moves, such as a dash and a wall run. */
#ifndef TREAD_WALKER_H
#define TREAD_WALKER_H

#include "drive.h"
#include "jobs.h"
#include "mover.h"
#include "private/walker.h"

/* The walker's settings. Start from tread_walker_default_tuning. They may change between steps. */
typedef struct TreadWalkerTuning {
    double radius;           /* Radius of the capsule, in m. */
    double height;           /* Standing height of the capsule, in m; at least twice the radius. */
    double crouch_height;    /* Crouching height, in m; from twice the radius to `height`. */
    double walk_speed;       /* Top speed when walking, in m/s. */
    double sprint_speed;     /* Top speed when sprinting, in m/s. */
    double crouch_speed;     /* Top speed when crouching, in m/s. */
    double acceleration;     /* Acceleration and deceleration on the ground, in m/s². */
    double air_acceleration; /* Air control: horizontal acceleration off the ground, in m/s². */
    double gravity;          /* Downward acceleration, in m/s². */
    double jump_speed;       /* Upward speed at take-off, in m/s. */
    double coyote_time;      /* Time for which a jump still works after leaving the ground, in s. */
    double jump_buffer_time; /* Time for which a jump press waits for a landing, in s. */
    double step_height;      /* Highest step that the walker walks up, in m. */
    double max_slope_degrees; /* Steepest walkable slope, inclusive, in degrees. */

    double terminal_speed; /* Maximum falling speed, in m/s. */
    double fall_gravity;   /* Multiplier of gravity while the walker is falling. */
    double climb_speed;    /* Speed on a ladder and while mantling, in m/s. */
    double swim_speed;     /* Top speed when swimming, in m/s. */
    double bank_height;    /* Highest bank that a swimmer climbs onto, in m above the water. */
    double up_turn_rate;   /* Rate at which the capsule aligns with a new gravity, in rad/s. */
    double dash_time;      /* Duration of a dash, in s. */
    double dash_cooldown;  /* Time from the end of one dash to the start of the next, in s. */
    double stop_speed;     /* Speed below which `friction` brakes at a constant rate, in m/s. */

    /* The next five members apply to dynamic bodies. */
    double mass;       /* Mass in kg. Sets its weight on bodies, and which characters it shoves. */
    double push_force; /* Maximum force with which the walker pushes a body, in N. */
    double grab_reach; /* Maximum distance from the shoulder to a body to pick up, in m. */
    double grab_strength; /* Maximum force with which the walker holds a carried body, in N. */
    double throw_speed;   /* Speed of a thrown body, in m/s. A heavy body is thrown more slowly. */

    /* Each member from here to `stand_on_characters` turns on a feature that is off at the default
     * of 0. */
    double jump_cut;  /* Variable jump height: the fraction of the upward speed that releasing jump
                       * removes, 0 to 1. */
    double air_jumps; /* Number of extra jumps in the air. 1 gives a double jump. */
    double dash_distance; /* Length of a dash, in m. */
    double mantle_reach; /* Highest ledge that the walker pulls itself onto, in m above its feet. */
    double friction;     /* Quake-style ground friction, in 1/s. */
    double strafe_speed; /* Quake-style air strafing: the speed along the stick's direction up to
                          * which the walker accelerates in the air, in m/s. */
    double flat_foot;    /* 1 to keep the capsule's height on an edge, as a cylinder would. */
    double turn_with_ground; /* 1 to turn the walker and its camera with a rotating platform. */
    double lift_throw;    /* Fraction of an elevator's upward speed that the walker keeps when the
                           * elevator stops, 0 to 1. */
    double face_movement; /* 1 to turn the body toward the stick, and not to the command's yaw. */
    double ledge_guard;   /* Highest drop that the walker walks off, in m. It acts as at least the
                           * step height. */
    double crouch_tuck; /* 1 to draw the feet up, and not the head down, by a crouch in the air. */
    double slide_friction;   /* Deceleration of a slide, which is a crouch at a sprint, in m/s². */
    double wall_slide_speed; /* Falling speed while the stick pushes at a wall, in m/s. */
    double wall_jump_speed;  /* Speed away from the wall after a wall jump, in m/s. */
    double wall_run_time;    /* Duration of a run along a wall, in s. */
    double hang_reach;       /* Height of the hands above the feet in a hang from a ledge, in m. */
    double glide_speed;      /* Falling speed while jump is held, in m/s. */
    double fly; /* 1 to fly where the walker looks, or 2 to fly through everything too. */
    double stand_on_characters; /* 1 to stand on a character's head, and not slide off. */

    /* The remaining members shape the features above. */
    double turn_speed;   /* Rate at which the body turns with `face_movement`, in rad/s. */
    double uphill_speed; /* Fraction of the top speed that is left going up at the slope limit. */
    double hang_speed;   /* Speed along a ledge while hanging, in m/s. */
    double swing_acceleration; /* Acceleration that the stick gives on a rope, in m/s². */
    double reel_speed;         /* Speed at which a rope is reeled in or out, in m/s. */
} TreadWalkerTuning;

/* Returns the tuning of a plain first-person game: 1.8 m tall, 5 m/s, with a jump of 1 m. */
TREAD_API TreadWalkerTuning tread_walker_default_tuning(void);

/* Lists the members of TreadWalkerTuning, with units and ranges. `count` receives how many. */
TREAD_API const TreadField *tread_walker_fields(size_t *count);

/* Validates a walker's tuning, as every step does. Gives TREAD_BAD_VALUE, naming the member, if a
 * value is out of its range or conflicts with another. */
TREAD_API TreadStatus tread_walker_check_tuning(const TreadWalkerTuning *tuning);

/* The walker's input for one tick. All zero is nothing pressed. */
typedef struct TreadWalkerCommand {
    double forward, right; /* The movement stick, relative to `yaw`. Each axis is from -1 to 1, and
                            * their combined length is clamped to 1. */
    double yaw;   /* Look angle about up, in rad. With +Y up, 0 faces -Z and pi/2 faces -X. */
    double pitch; /* Look angle in rad, positive up, for swimming, ladders and grabbing. */
    TreadButton jump, sprint, crouch, dash; /* Jump and dash act on a press. Sprint and crouch act
                                             * while held. */
    TreadButton grab; /* Hold to carry a dynamic body, or tap to pick it up and again to drop it. */
    TreadButton throw_load; /* Press to throw the carried body. */
    TreadDrive drive;       /* The game's own movement, in place of some of the input's. */
    TreadRope rope;         /* A rope that holds the walker. */
} TreadWalkerCommand;

/* Describes one button of a command, for scripts, editors and bindings. */
typedef struct TreadButtonField {
    const char *name;   /* The member's name in the command, such as "throw_load". */
    const char *action; /* The input action and script input that press it, such as "throw". */
    size_t offset;      /* Bytes from the start of the command to the TreadButton. */
} TreadButtonField;

/* Lists every button of TreadWalkerCommand. `count` receives how many there are. */
TREAD_API const TreadButtonField *tread_walker_buttons(size_t *count);

/* A gait is a character's movement mode. Later releases may add gaits. */
typedef enum TreadGait {
    TREAD_WALKING,      /* Standing, walking, sprinting, crouching, jumping or falling. */
    TREAD_CLIMBING,     /* Holding on to a ladder. */
    TREAD_SWIMMING,     /* Swimming in deep water. */
    TREAD_DASHING,      /* Making a dash. */
    TREAD_MANTLING,     /* Climbing onto a ledge, a bank or the top of a ladder. */
    TREAD_SLIDING,      /* Sliding along the ground, after a crouch at a sprint. */
    TREAD_WALL_SLIDING, /* Falling slowly against a wall. */
    TREAD_WALL_RUNNING, /* Running along a wall. */
    TREAD_HANGING,      /* Hanging from a ledge. */
    TREAD_GLIDING,      /* Falling slowly, with jump held. */
    TREAD_FLYING,       /* Flying, with no gravity. */
    TREAD_SWINGING,     /* Held in the air by a rope, or pulled by one. */
    TREAD_DRIVEN        /* Moving at the velocity of the command's drive. */
} TreadGait;

/* Returns a gait's name as traces print it, such as "climbing". Gaits count up from 0, and the
 * first value past the last gait gives NULL. */
TREAD_API const char *tread_gait_name(TreadGait gait);

/* A walker's state. It is plain data: copy it to save it, and copy it back to restore it. */
typedef struct TreadWalker {
    TreadMover mover; /* The capsule's position, velocity, contacts, volumes and filter. */
    TreadVec3 up;     /* The up direction outside gravity volumes. You may set it. */

    /* The members from `motion` to `forces` are read only. */
    TreadMotion motion; /* The last two poses, for a camera or a renderer. */
    double height;      /* Present height of the capsule, in m, which changes on a crouch. */
    uint32_t events;    /* The TreadEvent bits of the last tick. */
    TreadGait gait;     /* The movement mode of the last tick. */
    TreadBodyId load;   /* Id of the body that the walker is carrying, or TREAD_NO_BODY. */
    uint32_t air_jumps; /* Number of air jumps made since last on the ground or a ladder. */
    double dash_wait;   /* Time left in the dash's cooldown, in s. */
    TreadWalkerMemory memory;
    TreadForces forces; /* The last tick's forces on dynamic bodies, for tread_engine_apply. */

    double yaw; /* The body's facing in rad, measured as the command's yaw is. With `face_movement`,
                 * you may set it. */
} TreadWalker;

/* Initialises a walker, standing and at rest, and depenetrates it by the shortest displacement.
 * Gives TREAD_NO_ROOM if the capsule does not fit. */
TREAD_API TreadStatus tread_walker_spawn(TreadWalker *walker, const TreadWalkerTuning *tuning,
                                         TreadSpawn spawn, TreadQuery *query);

/* Teleports a walker's feet to a point, and depenetrates the capsule. The walker keeps its own
 * velocity, its crouch and its timers, but a climb, a hang, a mantle or a dash ends at rest. Gives
 * TREAD_NO_ROOM if the capsule does not fit. */
TREAD_API TreadStatus tread_walker_teleport(TreadWalker *walker, const TreadWalkerTuning *tuning,
                                            TreadVec3 feet, TreadQuery *query);

/* Adds `velocity`, in m/s in world space, to a walker's velocity, for knockback or a jump pad. An
 * upward part takes the walker off the ground, and nothing then brakes the walker until it lands.
 * Any push ends a climb, a hang, a mantle or a dash, and replaces that move's velocity. */
TREAD_API TreadStatus tread_walker_push(TreadWalker *walker, TreadVec3 velocity);

/* Call this after loading a saved game, but not to begin a rollback. The next step then takes no
 * button as pressed, whether it was pressed since the save or is still down. A held body stays
 * held. */
TREAD_API TreadStatus tread_walker_resume(TreadWalker *walker);

/* Returns a walker's capsule. Pass it to tread_world_publish or tread_engine_publish after each
 * tick, so that other characters collide with it. */
TREAD_API TreadCharacter tread_walker_character(const TreadWalker *walker,
                                                const TreadWalkerTuning *tuning);

/* Returns the present size and limits of a walker's capsule, for the calls in tread/probes.h. */
TREAD_API TreadMoverTuning tread_walker_capsule(const TreadWalker *walker,
                                                const TreadWalkerTuning *tuning);

/* Returns whether a step with this command would find a jump press that is yet to be spent: a new
 * press, or one that waits in the jump buffer. A custom move can then take it with
 * TREAD_DRIVE_JUMP. */
TREAD_API bool tread_walker_wants_jump(const TreadWalker *walker,
                                       const TreadWalkerCommand *command);

/* Advances a walker by one tick of `dt` seconds, which must be above 0 and at most 1. Gives
 * TREAD_BAD_VALUE for an invalid tuning, a command that is not finite or is out of range, or a
 * walker that has not been spawned. */
TREAD_API TreadStatus tread_walker_step(TreadWalker *walker, const TreadWalkerTuning *tuning,
                                        const TreadWalkerCommand *command, TreadQuery *query,
                                        double dt);

/* Does what tread_walker_step does, with the same result, and reports the tick. */
TREAD_API TreadStatus tread_walker_step_and_report(TreadWalker *walker,
                                                   const TreadWalkerTuning *tuning,
                                                   const TreadWalkerCommand *command,
                                                   TreadQuery *query, double dt,
                                                   TreadReport *report);

/* Steps `count` walkers in parallel, with one tuning and a command each. A step that fails does not
 * stop the others. The failure with the lowest index is returned, with that index as the status's
 * `item`. */
TREAD_API TreadStatus tread_walker_step_all(TreadWalker *walkers, const TreadWalkerTuning *tuning,
                                            const TreadWalkerCommand *commands, uint32_t count,
                                            const TreadJobs *jobs, double dt);

#endif
