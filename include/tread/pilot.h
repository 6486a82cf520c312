/* Turning input actions into commands, and autopilots (bots) that give an enemy's command or press
 * the same actions as a person does. */
#ifndef TREAD_PILOT_H
#define TREAD_PILOT_H

#include "car.h"
#include "hover.h"
#include "input.h"
#include "private/pilot.h"
#include "view.h"
#include "walker.h"

/* Turns the look angles by the four `look_` actions and by the mouse motion since the last call,
 * which it consumes. Call it once a frame, before the frame's ticks. */
TREAD_API TreadStatus tread_input_turn_look(TreadInput *input, TreadLook *look,
                                            const TreadCameraTuning *tuning, double frame_seconds);

/* Returns a walker's or a hover character's command, made from the default actions and the look
 * angles. A missing action counts as not pressed. */
TREAD_API TreadWalkerCommand tread_input_walker_command(const TreadInput *input, TreadLook look);

/* Returns a car's command, made from the actions `throttle`, `brake`, `handbrake`, `left` and
 * `right`. A missing action counts as not pressed. */
TREAD_API TreadCarCommand tread_input_car_command(const TreadInput *input);

/* Returns the stick input that takes a character with this yaw straight to `target`, for an NPC's
 * command. The input eases off over the last metre. It is zero within 2 cm of the target, and for
 * invalid arguments. */
TREAD_API TreadStick tread_stick_toward(const TreadMover *mover, double yaw, TreadVec3 target);

/* A point on a route, with what to do on the leg that leads to it. */
typedef struct TreadWaypoint {
    TreadVec3 position;  /* World position, in m. The height matters only on a path (see
                          * tread_pilot_reroute) and to a respawning car. */
    bool sprint, crouch; /* Whether to sprint, and whether to crouch, on the leg to this point. */
    bool jump;           /* Whether to jump on reaching this point, unless the route ends here. */
    bool carry;   /* Whether to hold grab on the leg to this point, which picks up a dynamic body on
                   * that leg and drops it here. */
    double speed; /* A car's speed limit on the leg to this point, in m/s, or 0 for none. */
} TreadWaypoint;

/* A path of straight legs between waypoints, for an autopilot or an AI driver. */
typedef struct TreadRoute {
    const TreadWaypoint *points; /* The waypoints. The array is borrowed during each call. */
    uint32_t count;              /* Number of waypoints. */
    bool loops;           /* Whether the route goes on after its last waypoint, or ends there. */
    uint32_t loop_to;     /* Index of the waypoint that follows the last one in a loop. */
    TreadVec3 loop_shift; /* Displacement to teleport by on each loop of an endlessly repeating
                           * level, in m. See TreadPilot.has_looped. */
} TreadRoute;

/* The state of an autopilot for a character on foot. Start with all zero. */
typedef struct TreadPilot {
    bool keeps_look; /* Whether to leave the look alone, so that someone else can turn it. */
    uint32_t seed;   /* State of the random number generator for wandering. */

    /* The members from `has_looped` to `is_blocked` are read only. */
    bool has_looped;  /* Whether the route looped in this tick. If so, teleport the character by the
                       * route's `loop_shift` before its step. */
    bool has_arrived; /* Whether the character is at the end of a route that does not loop. */
    uint32_t next;    /* Index of the waypoint that the character is heading for. */
    TreadPilotMemory memory;
    bool is_blocked; /* Whether the character has made no headway for half a second, or is
                      * right under or over the point that it must reach. */

    double stop_distance; /* Set this to stop short of the end, in m along the route. */
} TreadPilot;

/* Updates `command` to take a character along a route: its stick, `jump`, `sprint`, `crouch`,
 * `grab` and, unless the pilot `keeps_look`, its `yaw`. Call it before each tick, on a command that
 * you keep from tick to tick. Gives TREAD_BAD_VALUE if `pilot->next` or the route's `loop_to` is
 * past the last waypoint. */
TREAD_API TreadStatus tread_pilot_steer(TreadPilot *pilot, const TreadRoute *route,
                                        const TreadMover *mover, TreadWalkerCommand *command,
                                        double dt);

/* Tells the pilot that its route is now a new path, as from a navigation mesh: the first waypoint
 * is where the character was when the path was asked for, and heights matter. Call it whenever you
 * replace the path, as often as every tick. */
TREAD_API TreadStatus tread_pilot_reroute(TreadPilot *pilot);

/* Like tread_pilot_steer, but heads straight for the feet of a target that may move, and leaves
 * `sprint`, `crouch` and `grab` alone. */
TREAD_API TreadStatus tread_pilot_chase(TreadPilot *pilot, TreadVec3 target,
                                        const TreadMover *mover, TreadWalkerCommand *command,
                                        double dt);

/* Returns a mover that stands for a hover character in a pilot's calls. `body` is the character's
 * own body, as for tread_hover_step. If either is NULL, it returns a mover that those calls refuse.
 */
TREAD_API TreadMover tread_hover_mover(const TreadHover *hover, const TreadBody *body);

/* Presses the actions in `input` that take a character along a route, and tries a jump if the
 * character is blocked. Call it before each tick, and then make the command from the input. Gives
 * TREAD_BAD_VALUE if `pilot->next` or the route's `loop_to` is past the last waypoint. */
TREAD_API TreadStatus tread_pilot_follow(TreadPilot *pilot, const TreadRoute *route,
                                         const TreadMover *mover, TreadLook look, TreadInput *input,
                                         double dt);

/* Presses the actions in `input` that make a character wander over open ground. Call it before each
 * tick, and then make the command from the input. */
TREAD_API TreadStatus tread_pilot_wander(TreadPilot *pilot, TreadQuery *query,
                                         const TreadMover *mover, TreadLook look, TreadInput *input,
                                         double dt);

/* Releases every action that an autopilot presses. Call it when a person takes over. */
TREAD_API void tread_pilot_release(TreadInput *input);

#endif
