/* The car: an arcade vehicle controller, which is a kinematic bicycle model with a box for a
 * chassis. It grips or drifts, follows slopes, jumps ramps, drives loops, rides moving platforms,
 * bumps other cars and pushes dynamic bodies. */
#ifndef TREAD_CAR_H
#define TREAD_CAR_H

#include "mover.h"
#include "private/car.h"
#include "view.h"

/* The car's settings. Start from tread_car_default_tuning. They may change between steps. */
typedef struct TreadCarTuning {
    double length, width, height; /* Size of the car, in m. The height is from the ground. */
    double kerb_height; /* Ground clearance, and the highest kerb that the car climbs, in m. */
    double max_slope_degrees; /* Steepest slope that the car drives up, inclusive, in degrees. */
    double mass;              /* Mass in collisions with other cars and dynamic bodies, in kg. */

    double wheelbase;        /* Distance between the front and rear axles, in m. */
    double steering_degrees; /* Angle of the front wheels at full lock, in degrees. */
    double cornering; /* Maximum lateral acceleration, in m/s². The steering lock narrows with speed
                       * to stay within it. */
    double steering_time; /* Time from straight to full lock, in s, which smooths keyboard input. */

    double engine, brake, handbrake; /* Acceleration at full throttle, and deceleration by the brake
                                      * and by the handbrake, in m/s². */
    double rolling_drag;  /* Linear drag, in 1/s: the deceleration is this times the speed. */
    double air_drag;      /* Quadratic drag, in 1/m: the deceleration is this times the speed². */
    double reverse_speed; /* Top speed in reverse, in m/s. */
    double stop_speed;    /* Speed below which a coasting car stops, in m/s. */

    double grip_rate;     /* Exponential rate at which the tyres remove sideways speed, in 1/s. */
    double slip_speed;    /* Speed above which full steering starts a drift, in m/s. Half steering
                           * needs twice this speed. */
    double drift_degrees; /* Slip angle, from heading to path, in a full drift, in degrees. */
    double drift_rate;    /* Exponential rate at which the tail swings out in a drift, in 1/s. */

    double gravity;        /* Downward acceleration, in m/s². */
    double slope_pull;     /* Fraction of gravity that pulls the car along a slope, 0 to 1. */
    double levelling_rate; /* Exponential rate at which the car turns upright in the air, in 1/s. */
    double wall_drag;      /* Extra linear drag while the car scrapes along a wall, in 1/s. */
    double bounce;         /* Restitution against other cars and dynamic bodies, 0 to 1. */

    /* The next two members affect only tread_car_view. */
    double wheel_radius;    /* Radius of the drawn wheels, in m. */
    double visual_steering; /* Multiplier of the steering angle of the drawn front wheels. */

    /* Each remaining member is off at 0. */
    double stick_speed;   /* Speed above which the road is "down", whatever its slope, in m/s. */
    double air_turn_rate; /* Rate at which the steering turns the car in the air, and the pedals
                           * pitch it, in rad/s. */
    double suspension_travel; /* Farthest that the body moves on its springs, in m. */
    double hop_speed;   /* Upward speed of the hop that the handbrake starts, in m/s. Above 0, the
                         * handbrake also locks a drift to one side for as long as it is held. */
    double boost_speed; /* Speed gained by letting go of a fully charged drift, in m/s. */
    double boost_time;  /* Time for which a drift must be held to charge fully, in s. */
    double pivot_rate;  /* Rate at which a pedal and the steering turn a car at rest, in rad/s. */
} TreadCarTuning;

/* Returns the tuning of a toy car, 1.2 m long. */
TREAD_API TreadCarTuning tread_car_default_tuning(void);

/* Lists the members of TreadCarTuning, with units and ranges. `count` receives how many. */
TREAD_API const TreadField *tread_car_fields(size_t *count);

/* Validates a car's tuning, as every step does. Gives TREAD_BAD_VALUE, naming the member, if a
 * value is out of its range or conflicts with another. */
TREAD_API TreadStatus tread_car_check_tuning(const TreadCarTuning *tuning);

/* The car's input for one tick. All zero is nothing pressed. A step clamps each number to its
 * range. */
typedef struct TreadCarCommand {
    double throttle; /* The accelerator pedal, 0 to 1. */
    double brake; /* The brake pedal, 0 to 1. It overrides the throttle, and from rest it drives the
                   * car backward. */
    double steer; /* The steering, -1 to 1; positive is right. */
    TreadButton handbrake; /* Hold to lock the rear wheels. */
} TreadCarCommand;

/* A car's hardest collision or landing in one tick, for sound, sparks and damage. Every member is
 * zero unless the tick raised TREAD_EVENT_HIT or TREAD_EVENT_LAND. */
typedef struct TreadImpact {
    double speed;     /* Closing speed of the car and the other body, in m/s. */
    TreadVec3 normal; /* Unit contact normal in world space, toward the car. */
    TreadBodyId body; /* Id of the body that the car hit. */
} TreadImpact;

/* A car's state, in world space. It is plain data: copy it to save it, and copy it back to restore
 * it. */
typedef struct TreadCar {
    TreadFilter filter; /* The car's collision filter. */
    TreadBodyId id;     /* Id of the car's own body, if the game has added one to the world. */

    /* The remaining members are read only. */
    TreadVec3 position; /* The point under the car's centre, at the bottom of the wheels, in m. */
    TreadVec3 velocity; /* Velocity relative to `drift`, in m/s. */
    TreadVec3 drift;    /* Velocity inherited from a moving platform or a conveyor belt, in m/s. For
                         * the tyres' slide, see `side_speed`. */
    TreadMotion motion; /* The body's last two poses, with pitch, roll and the suspension. */
    double yaw;         /* Heading in `motion.frame`, in rad from -pi to pi. */
    double speed;       /* Forward speed, in m/s; negative in reverse. */
    double side_speed;  /* Sideways speed, in m/s; positive is to the car's right. */
    double steering;    /* Angle of the front wheels, in rad; positive is right. */
    TreadContact ground, obstacle; /* The ground contact, and the last wall hit in the tick. */
    double grip, drag;  /* The ground's `grip`, and `drag` in 1/s, averaged over the wheels. */
    uint32_t events;    /* The last tick's TreadEvent bits: JUMP, LAND, HIT, BOOST, CRUSH, ENTER and
                           LEAVE. */
    TreadImpact impact; /* The hardest collision or landing of the last tick. */
    bool is_crushed; /* Whether the car is squeezed with no escape. It stays where it is until the
                      * crushing bodies draw back. */
    bool is_handbrake_on; /* Whether the handbrake was on in the last tick, for sound and lights. */
    TreadVolumes volumes; /* The volumes (triggers) that the car is in, or has just left. */
    TreadCarMemory memory;
    TreadForces forces; /* The last tick's forces on dynamic bodies, for tread_engine_apply. */
    bool is_sticking;   /* Whether the car is above `stick_speed` on a road, which is its "down". */
    double drift_side;  /* The side of a locked drift: 1 for right, -1 for left, or 0 for none. */
    double boost_charge; /* How far the locked drift has charged its boost, 0 to 1. */
} TreadCar;

/* Initialises a car at rest, depenetrates it, and sets it down on any ground within 2 cm. Gives
 * TREAD_NO_ROOM if the chassis does not fit. */
TREAD_API TreadStatus tread_car_spawn(TreadCar *car, const TreadCarTuning *tuning, TreadSpawn spawn,
                                      TreadQuery *query);

/* Teleports a car to a position and a yaw, in rad, and stops it. The car is stood upright in the
 * gravity there, depenetrated, and set down on any ground within 2 cm. Cameras do not interpolate
 * across the teleport. Gives TREAD_NO_ROOM if the chassis does not fit. */
TREAD_API TreadStatus tread_car_teleport(TreadCar *car, const TreadCarTuning *tuning,
                                         TreadVec3 position, double yaw, TreadQuery *query);

/* Adds `velocity`, in m/s in world space, to a car's velocity, for a boost or knockback. Drag then
 * slows the car again. Gives TREAD_BAD_VALUE if the sum would exceed 1,000 m/s. */
TREAD_API TreadStatus tread_car_push(TreadCar *car, TreadVec3 velocity);

/* Turns a car in its next step, as far as there is room, for a spin-out or a trick. The car keeps
 * its velocity. `rotation` is a world axis times an angle in rad, and calls before one step add up.
 * Gives TREAD_BAD_VALUE if the sum would exceed a full turn. */
TREAD_API TreadStatus tread_car_turn(TreadCar *car, TreadVec3 rotation);

/* Sets the up direction outside gravity volumes, which the spawn first gave. The car keeps its
 * state, and rights itself in its next steps. Gives TREAD_BAD_VALUE if `up` is zero or not finite.
 */
TREAD_API TreadStatus tread_car_set_up(TreadCar *car, TreadVec3 up);

/* Advances a car by one tick of `dt` seconds, which must be above 0 and at most 1. Gives
 * TREAD_BAD_VALUE for an invalid tuning, a command that is not finite, or a car that has not been
 * spawned. */
TREAD_API TreadStatus tread_car_step(TreadCar *car, const TreadCarTuning *tuning,
                                     const TreadCarCommand *command, TreadQuery *query, double dt);

/* These return a car's body and its box collider, so that cars and characters can collide with it.
 * Give the car's spawn an id, and pass both results to tread_world_add_convex. In each tick, once
 * all the cars have stepped, pass each car's body to tread_world_set. */
TREAD_API TreadBody tread_car_body(const TreadCar *car, const TreadCarTuning *tuning);
TREAD_API TreadConvex tread_car_shape(const TreadCarTuning *tuning);

/* One wheel, as it is to be drawn. */
typedef struct TreadWheel {
    TreadPose pose;   /* World pose of the hub, steered and rolled. The axle is the local X axis. */
    double steering;  /* Drawn steering angle, with `visual_steering`, in rad; positive is right. */
    double spin;      /* Angle that the wheel has rolled forward, in rad from -pi to pi. */
    double slip;      /* Speed at which the tyre slides over the ground, in m/s, for skid marks. */
    bool is_grounded; /* Whether the tyre touches the ground. */
} TreadWheel;

/* A car, as it is to be drawn in one frame. */
typedef struct TreadCarView {
    TreadPose pose; /* Interpolated world pose of the chassis. Its origin is under the car's centre,
                     * at the bottom of the wheels. */
    TreadWheel wheels[4]; /* The front left, front right, rear left and rear right wheels. */
} TreadCarView;

/* Interpolates a car for drawing, and lowers each wheel to the ground. Call it once a frame, after
 * the frame's ticks. It does not change the car. */
TREAD_API TreadStatus tread_car_view(const TreadCar *car, const TreadCarTuning *tuning,
                                     const TreadClock *clock, TreadQuery *query,
                                     TreadCarView *view);

#endif
