/* Running as in Quake: friction slows the body, and the stick adds speed only along its own line.
 * Turning the stick in the air therefore gains speed. */
#ifndef TREAD_MOVES_STRAFE_H
#define TREAD_MOVES_STRAFE_H

#include "base/vec.h"

typedef struct StrafeRules {
    double speed;        /* m/s along the stick, beyond which it adds none */
    double acceleration; /* m/s² */
    double friction;     /* 1/s */
    double stop_speed;   /* m/s below which friction no longer weakens */
} StrafeRules;

/* Changes a level velocity for `dt`, and returns the distance covered. The stick's line swings from
 * `first_way` through the tick, so that a turn gains the same at any tick rate. */
Vec3 tr_strafe(Vec3 *velocity, Vec3 first_way, Vec3 stick, StrafeRules rules, double dt);

#endif
