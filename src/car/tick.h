/* A car during one call. Its work is in its frame: +Y is up, and the origin is where it began. */
#ifndef TREAD_CAR_TICK_H
#define TREAD_CAR_TICK_H

#include "car/limits.h"
#include "mover/local_scene.h"
#include "mover/tolerances.h"

#include <tread/car.h>

/* No face steeper than 75 degrees bears a wheel, and the chassis tilts no farther. */
#define STEEPEST_Y 0.2588

/* Loose bodies that have come into the chassis; any more push it aside. */
#define MAX_INTRUDERS 8

typedef struct Stance {
    Vec3 position; /* under its centre, at wheel level */
    double yaw;
    Vec3 heading; /* level, of length 1 */
    Axes axes;    /* of the chassis: right, up and back */
} Stance;

typedef struct Tick {
    TreadCar *car;
    const TreadCarTuning *tuning;
    TreadCarCommand command;
    LocalScene scene;
    double dt;

    Vec3 half;         /* of the chassis, which starts above the kerb height */
    double middle;     /* m up to its centre */
    double walkable_y; /* a normal with at least this much Y gives traction */

    Stance stance;
    Vec3 velocity;
    double most_speed; /* m/s that a wall or the ground may leave it with, in this stride */
    Vec3 glide; /* m/s that move it but are not its own: a belt's, and those that part two cars */
    TreadContact ground, obstacle;
    double last_jam;    /* of the tick before */
    double hardest_hit; /* m/s */
    bool has_landed, is_on_loose;
    bool is_disturbed; /* something has touched the chassis, or has moved near it */

    TreadBodyId intruders[MAX_INTRUDERS + 1];
} Tick;

/* A direction in a plane that looks like `level` from above. */
static inline Vec3 lifted(Vec3 level, Vec3 normal) {
    return vec(level.x, -(level.x * normal.x + level.z * normal.z) / normal.y, level.z);
}

/* Right, up and back. Seen from above the heading stays the same, so no bump steers the car. */
static inline Axes axes_on(Vec3 heading, Vec3 up) {
    const Vec3 back = vec_scale(vec_normalize(lifted(heading, up)), -1);
    return (Axes){vec_cross(up, back), up, back, false};
}

static inline Stance stance_of(Vec3 position, double yaw, Vec3 up) {
    const SinCos turn = tr_sin_cos(yaw);
    const Vec3 heading = vec(-turn.sin, 0, -turn.cos);
    return (Stance){position, yaw, heading, axes_on(heading, up)};
}

/* Past this many m/s across its course, a car is rising or falling, whatever its wheels touch. */
#define OFF_COURSE 0.5

/* The normal of the plane that the tyres and walls act in. Off its course that is level, or taking
 * speed from the one would add to the fall. */
static inline Vec3 driving_plane(const Tick *tick) {
    const Vec3 course = tick->car->memory.course;
    return fabs(tick->velocity.y - lifted(tick->velocity, course).y) < OFF_COURSE ? course
                                                                                  : vec(0, 1, 0);
}

/* Of any blow. The next is for those that are no landing. */
static inline void note_impact(Tick *tick, double speed, Vec3 normal, TreadBodyId body) {
    if (speed > tick->car->impact.speed) {
        tick->car->impact = (TreadImpact){speed, to_world_vector(&tick->scene, normal), body};
    }
}

static inline void note_hit(Tick *tick, double speed, Vec3 normal, TreadBodyId body) {
    tick->hardest_hit = max_d(tick->hardest_hit, speed);
    note_impact(tick, speed, normal, body);
}

/* From the state, and back to it. Closing leaves the motion record alone, but gives its pose. */
void tr_car_open(Tick *tick, TreadCar *car, const TreadCarTuning *tuning, TreadQuery *query);
TreadStatus tr_car_close(const Tick *tick, TreadPose *pose);

/* The phases of a tick, in order. */
void tr_car_bump(Tick *tick);
void tr_car_ride(Tick *tick);
void tr_car_travel(Tick *tick);
void tr_car_sense(Tick *tick);

/* Parts of the travel. */

/* What the tyres and gravity make of `seconds`. */
typedef struct Pace {
    Vec3 velocity; /* at its end */
    Vec3 shift;    /* m */
    double sag;    /* m that gravity also takes it down, if it is on the ground */
    double turn;   /* rad of yaw */
    Vec3 plane;    /* normal of what it drove in */
} Pace;

Pace tr_car_drive(const Tick *tick, double seconds, bool may_turn);

/* Lowers it by up to `sag` onto its wheels, and finds its ground. `has_met` if the chassis has just
 * touched something. */
void tr_car_settle(Tick *tick, double sag, bool has_met);

/* Shares momentum with a loose body that is in its way, and bears down on one that is under it. */
void tr_car_shove(Tick *tick, TreadContact contact);
void tr_car_weigh(Tick *tick);

/* Holds it where it is, until what has run into it draws back. */
void tr_car_begin_crush(Tick *tick, TreadBodyId crusher);

#endif
