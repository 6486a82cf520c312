/* From actions to commands, and autopilots that press the same actions as a person does. */
#ifndef TREAD_PILOT_H
#define TREAD_PILOT_H

#include "car.h"
#include "input.h"
#include "view.h"
#include "walker.h"

/* Call once a frame, before its ticks. Turns the look by the mouse and by the look actions. */
TREAD_API TreadStatus tread_input_turn_look(TreadInput *input, TreadLook *look,
                                            const TreadCameraTuning *tuning, double frame_seconds);

/* The command that the default actions and the look amount to. */
TREAD_API TreadWalkerCommand tread_input_walker_command(const TreadInput *input, TreadLook look);

/* The same for a car: throttle, brake and handbrake, with left and right to steer. */
TREAD_API TreadCarCommand tread_input_car_command(const TreadInput *input);

/* The stick that takes a body straight to a point, whatever its yaw. It eases off over the last
 * metre, and is zero within 2 cm. Put it in an enemy's command. */
TREAD_API TreadStick tread_stick_toward(const TreadMover *mover, double yaw, TreadVec3 target);

/* A place on a route. Its height matters only to a car, which respawns there. */
typedef struct TreadWaypoint {
    TreadVec3 position;  /* m */
    bool sprint, crouch; /* on the way here */
    bool jump;           /* on getting here, unless the route ends here */
    bool carry;   /* on the way here it holds grab, so it takes what it meets and drops it here */
    double speed; /* m/s: the fastest that a car goes on the way here; 0 for no limit */
} TreadWaypoint;

typedef struct TreadRoute {
    const TreadWaypoint *points; /* borrowed, for each call */
    uint32_t count;              /* of the points */
    bool loops;                  /* after the last point; if not, the pilot stops there */
    uint32_t loop_to;            /* the point that it then heads for */
    TreadVec3 loop_shift;        /* for a level that repeats; see TreadPilot.has_looped */
} TreadRoute;

/* Start with all zero. */
typedef struct TreadPilot {
    bool keeps_look; /* set this to leave the look to someone else */
    uint32_t seed;   /* for wandering */

    /* Read only. */
    bool has_looped; /* in this tick. Teleport the body by the route's loop_shift before its step */
    bool has_arrived; /* at the end of a route that does not loop */
    uint32_t next;    /* the point that it is heading for */
    TreadPilotMemory memory;
} TreadPilot;

/* Call one of these before each tick, and then make the command from the input. If a route is
 * blocked the pilot tries jumping. A wanderer keeps to open ground. */
TREAD_API TreadStatus tread_pilot_follow(TreadPilot *pilot, const TreadRoute *route,
                                         const TreadMover *mover, TreadLook look, TreadInput *input,
                                         double dt);
TREAD_API TreadStatus tread_pilot_wander(TreadPilot *pilot, TreadQuery *query,
                                         const TreadMover *mover, TreadLook look, TreadInput *input,
                                         double dt);

/* Lets go of every action that a pilot presses. */
TREAD_API void tread_pilot_release(TreadInput *input);

#endif
