/* What a car and its driver remember from tick to tick. Directions are in the axes of the body's
 * frame, with +Y up. Nothing here is API, and any release may change it. */
#ifndef TREAD_PRIVATE_CAR_H
#define TREAD_PRIVATE_CAR_H

#include "mover.h"

/* The pose of the wheels relative to the body. All zero means that the springs are at rest. */
typedef struct TreadSpringOffset {
    TreadVec3 position; /* In the body's axes, in m. */
    TreadVec3 rotation; /* The x, y and z of a quaternion whose w is positive. */
} TreadSpringOffset;

typedef struct TreadSuspension {
    /* The springs' deflection in m, and its rate in m/s. Y is the body's rise. X and Z are how far
     * a lean has lowered its right side and its tail. */
    TreadVec3 deflection, rate;
    TreadVec3 velocity;  /* The wheels' world velocity in the last tick, in m/s. */
    TreadVec3 tilt_rate; /* The rate of change of their up axis in the last tick, in 1/s. */
    TreadSpringOffset previous, current; /* The offsets that go with the motion's two poses. */
} TreadSuspension;

typedef struct TreadCarMemory {
    TreadVec3 up;               /* The chassis' up axis, which gives its pitch and roll. */
    TreadVec3 path_normal;      /* The normal of the plane that the velocity follows. */
    TreadVec3 surface_velocity; /* The velocity of a conveyor under the car, in m/s. */
    TreadBodyId platform;       /* The body whose velocity is in the car's `drift`. */
    TreadCrusher crusher;
    double front_rolled;  /* Metres that the front wheels have rolled; reversing subtracts. */
    double rear_rolled;   /* Metres that the rear wheels have rolled; the handbrake locks them. */
    double mass_scale;    /* How many times heavier a pinned dynamic body seems to the car, or 0. */
    bool is_supported;    /* The ground carries the car, and is not merely within its reach. */
    bool is_bottomed_out; /* The ground carries the car by its chassis, and not by its wheels. */
    uint8_t overhangs;    /* A bit for each corner with no ground near, in the wheels' order. */
    double fine_distance_left; /* Metres for which substeps stay short, after abrupt ground. */
    TreadVec3 downhill; /* The horizontal direction off a bank that the tyres cannot hold, or 0. */
    bool is_skimming; /* The car is in a hop, but one end has stayed within reach of the ground. */
    uint8_t idle_rises; /* How often the ground has raised the car since it was last moving. */
    TreadQuat home; /* The frame outside gravity volumes, or all zero while that is the frame. */
    bool is_turned; /* The frame's up follows the road or the chassis, and is not gravity's up. */
    bool is_over_road; /* There is ground within reach under the car's middle. */
    TreadVec3 road;    /* The normal of the ground that was last under the middle. */
    bool is_on_pipe;   /* The car coasts along a steep road, which is its frame's "down". */
    double vert_left; /* Seconds for which a car that has flown up off a wall stays turned to it. */
    double vert_turn; /* The rate at which the nose comes round in that flight, in rad/s. */
    double stalled;   /* Seconds for which a car that is off its wheels has hardly moved. */
    TreadVec3 turn;   /* The world rotation vector that the game has asked for, in rad. */
    bool has_hopped;  /* The handbrake has not been let go since it was last pressed. */
    bool is_in_hop;   /* The car is in the air after a hop on the handbrake. */
    TreadSuspension suspension;
} TreadCarMemory;

#define TREAD_MAX_TRACE_MARKS 14

typedef struct TreadTraceMark {
    TreadVec3 position; /* A world position of the simulated car. */
    uint32_t hash;      /* A hash of the triangles beside the path from here to the next mark. */
} TreadTraceMark;

/* The path that a wandering driver's last simulation took, from where the car is now. */
typedef struct TreadTrace {
    uint32_t count;      /* The number of marks. */
    bool is_blocked;     /* There is an obstacle just beyond the last mark. */
    bool ends_in_a_fall; /* There is a cliff just beyond the last mark. */
    TreadTraceMark marks[TREAD_MAX_TRACE_MARKS];
} TreadTrace;

typedef struct TreadDriverMemory {
    uint32_t teleports;  /* The car's count of teleports when last seen. */
    uint32_t attempts;   /* How many times the car has backed out without getting free. */
    double chosen_lane;  /* The lane that the driver steers for, in m to the right of the route. */
    double clear_until;  /* The progress distance at which that lane is blocked, in m. */
    bool faces_a_fall;   /* The lane ends at an edge with a fall, and not at an obstacle. */
    double plan_left;    /* Seconds until the driver plans again. */
    double best;         /* The greatest progress so far, in m. */
    double stalled;      /* Seconds since the car last beat `best`. */
    double stuck_at;     /* The progress at which the car last began to back out, in m. */
    double backing_left; /* Seconds for which the car will go on backing out. */
    TreadVec3 line[2];   /* The ends of the line that a wandering car follows, in world space. */
    TreadTrace trace;
    double search_left; /* Seconds until a wanderer whose search has failed searches again. */
} TreadDriverMemory;

#endif
