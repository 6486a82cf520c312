/* An arcade car: a kinematic bicycle model with a box for a chassis. It grips or drifts, follows
 * slopes, jumps ramps, rides platforms, bumps other cars and pushes props. */
#ifndef TREAD_CAR_H
#define TREAD_CAR_H

#include "mover.h"
#include "view.h"

/* Start from tread_car_default_tuning. It may change between steps. */
typedef struct TreadCarTuning {
    double length, width, height; /* m, of the chassis; its height is from the ground */
    double kerb_height;           /* m: the highest that it climbs, and its ground clearance */
    double max_slope_degrees;     /* the steepest that it drives up, inclusive */
    double mass;                  /* kg, against other cars and props */

    double wheelbase;        /* m */
    double steering_degrees; /* with the stick fully over */
    double cornering;        /* m/s². Steering narrows with speed, to ask for no more than this */
    double steering_time;    /* s from straight to full lock, which makes keys feel like a stick */

    double engine, brake, handbrake; /* m/s² */
    double rolling_drag;             /* 1/s, times the speed */
    double air_drag;                 /* 1/m, times its square */
    double reverse_speed;            /* m/s */
    double stop_speed;               /* m/s below which it stops, when coasting */

    double grip_rate;     /* 1/s at which the tyres take away a sideways speed */
    double slip_speed;    /* m/s past which full steer slides; half steer needs twice that */
    double drift_degrees; /* between its heading and its path, in a full slide */
    double drift_rate;    /* 1/s at which the tail swings out */

    double gravity;        /* m/s² */
    double slope_pull;     /* 0 to 1: the share of gravity that acts along a slope */
    double levelling_rate; /* 1/s at which it levels out in the air */
    double wall_drag;      /* 1/s, while it scrapes along a wall */
    double bounce;         /* 0 to 1, off other cars and props */

    /* Only tread_car_view uses these. */
    double wheel_radius;    /* m */
    double visual_steering; /* multiplies the angle at which the front wheels are drawn */
} TreadCarTuning;

/* As for the walker. The default is a toy car, 1.2 m long. */
TREAD_API TreadCarTuning tread_car_default_tuning(void);
TREAD_API const TreadField *tread_car_fields(size_t *count);
TREAD_API TreadStatus tread_car_check_tuning(const TreadCarTuning *tuning);

/* One tick's intent. All zero is nothing pressed. */
typedef struct TreadCarCommand {
    double throttle;       /* 0 to 1 */
    double brake;          /* 0 to 1. It overrides the throttle, and from rest it drives backward */
    double steer;          /* -1 to 1, positive right */
    TreadButton handbrake; /* locks the rear wheels while it is held */
} TreadCarCommand;

/* The hardest blow of a tick, for sound, sparks and damage. All zero if there was none. */
typedef struct TreadImpact {
    double speed;     /* m/s at which the two were closing */
    TreadVec3 normal; /* length 1, toward the car */
    TreadBodyId body; /* what it hit */
} TreadImpact;

/* Plain data: copy it to save, and copy it back to restore. */
typedef struct TreadCar {
    TreadFilter filter; /* what it collides with */
    TreadBodyId id;     /* of its own body, if the game has put one in the world */

    /* Read only. */
    TreadVec3 position;            /* under its centre, at wheel level */
    TreadVec3 velocity;            /* m/s, on top of the drift */
    TreadVec3 drift;               /* m/s of the platform or belt that carries it */
    TreadMotion motion;            /* its rotation includes the pitch and the roll */
    double yaw;                    /* rad about up, from -pi to pi */
    double speed;                  /* m/s along its heading; negative in reverse */
    double side_speed;             /* m/s to its right */
    double steering;               /* rad, of the front wheels; positive right */
    TreadContact ground, obstacle; /* what it drives on, and the last wall that it ran into */
    double grip, drag;             /* of the ground, averaged over the wheels */
    uint32_t events;               /* TreadEvent bits: LAND, HIT, CRUSH, ENTER and LEAVE */
    TreadImpact impact;            /* of the last tick */
    bool is_crushed;               /* it has no way out, and is held until the bodies draw back */
    bool is_handbrake_on;          /* in the last tick, for sound and lights */
    TreadVolumes volumes;          /* that it is in, or has just left */
    TreadCarMemory memory;
    TreadForces forces; /* on loose bodies, for their engine to apply */
} TreadCar;

/* Makes a car at rest, freed from any overlap and set down on any ground within 2 cm. */
TREAD_API TreadStatus tread_car_spawn(TreadCar *car, const TreadCarTuning *tuning, TreadSpawn spawn,
                                      TreadQuery *query);

/* Puts it somewhere else as a spawn does, upright and at rest. Cameras do not sweep. */
TREAD_API TreadStatus tread_car_teleport(TreadCar *car, const TreadCarTuning *tuning,
                                         TreadVec3 position, double yaw, TreadQuery *query);

/* Adds to its velocity, as a boost does, up to a limit of 1,000 m/s. Drag then takes it away. */
TREAD_API TreadStatus tread_car_push(TreadCar *car, TreadVec3 velocity);

/* Advances one tick of `dt` seconds, which must be above 0 and at most 1. */
TREAD_API TreadStatus tread_car_step(TreadCar *car, const TreadCarTuning *tuning,
                                     const TreadCarCommand *command, TreadQuery *query, double dt);

/* For others to meet a car, give its spawn an id and add these two to the world. Once all of the
 * cars have stepped, hand each one's body to tread_world_set. */
TREAD_API TreadBody tread_car_body(const TreadCar *car, const TreadCarTuning *tuning);
TREAD_API TreadConvex tread_car_shape(const TreadCarTuning *tuning);

typedef struct TreadWheel {
    TreadPose pose;   /* of its centre, steered and spun. Its axle is its X axis */
    double steering;  /* rad, positive right, with the visual multiplier */
    double spin;      /* rad that it has rolled forward, from -pi to pi */
    double slip;      /* m/s at which the tyre slides over the ground, for skid marks */
    bool is_grounded; /* the tyre touches the ground */
} TreadWheel;

/* A car as it is to be drawn in one frame. */
typedef struct TreadCarView {
    TreadPose pose;       /* of the body, under its centre at wheel level */
    TreadWheel wheels[4]; /* front left, front right, rear left, rear right */
} TreadCarView;

/* Call once a frame, after its ticks. It lowers each wheel to the ground, and changes no state. */
TREAD_API TreadStatus tread_car_view(const TreadCar *car, const TreadCarTuning *tuning,
                                     const TreadClock *clock, TreadQuery *query,
                                     TreadCarView *view);

#endif
