/* The motion checker judges the quality of a capsule's motion on a still level with +Y up, from its
 * positions and reported velocities alone. Like the checker, it shares no code with the library. */
#ifndef TREAD_TESTS_MOTION_CHECKER_H
#define TREAD_TESTS_MOTION_CHECKER_H

#include "checker.h"

typedef enum MotionFault {
    NO_FAULT,
    NOT_AT_REST,     /* The body has no input, and yet it creeps or vibrates. */
    HANGS_IN_AIR,    /* The body stays put while it counts as falling. */
    FALSE_VELOCITY,  /* The reported velocity disagrees with the movement. */
    GAINS_ENERGY,    /* The body has more speed than its input and its fall can give. */
    STOPS_DEAD,      /* The body lost most of its speed with nothing in its path. */
    CLIMBS_TOO_HIGH, /* The body got higher than steps, slopes and jumps allow. */
    MOTION_FAULT_COUNT
} MotionFault;

/* What a controller's tuning allows. */
typedef struct MotionLimits {
    double radius, step_height, max_slope_degrees;
    double gravity;          /* The strongest gravity, rising or falling, in m/s². */
    double min_gravity;      /* The weakest gravity, in m/s². */
    double top_speed;        /* The speed that the stick can give, in m/s. */
    double acceleration;     /* The fastest change that the stick or friction makes, in m/s². */
    double air_acceleration; /* The same in the air. */
    double stop_time;        /* Seconds in which the body stops on the ground from any speed that it
                                reaches. */
    bool can_surf;           /* The stick may hold the body on a steep face. */
    double dt;
} MotionLimits;

/* A body at the end of a tick. */
typedef struct MotionSample {
    TreadVec3 feet, velocity;
    double height;
    bool is_grounded;
    bool has_input;   /* The stick was not centred in this tick. */
    bool is_launched; /* A jump, a push or a special move set the velocity in this tick. */
} MotionSample;

/* A stretch of ticks that is judged as a whole. */
typedef struct MotionSpan {
    MotionSample start;
    double time;         /* In s. */
    TreadVec3 predicted; /* The displacement that the reported velocities add up to. */
    double path;         /* The length of the path, in m. */
} MotionSpan;

typedef struct MotionChecker {
    Checker *checker;
    MotionLimits limits;
    MotionSample last;

    MotionSpan idle, flight, recent;
    double idle_ground_time; /* Seconds for which the body has been on the ground with no input. */
    double energy;           /* The most that half the square of the speed can be in this flight. */
    TreadVec3 foothold;      /* Where the feet last were beside walkable ground. */
    double headroom;         /* Metres that launches since then can add to the height. */
    int stalled_ticks;
} MotionChecker;

MotionChecker motion_checker_start(Checker *checker, MotionLimits limits, MotionSample first);

/* Judges one more tick. */
MotionFault motion_check(MotionChecker *motion, MotionSample sample);

const char *motion_fault_name(MotionFault fault);

#endif
