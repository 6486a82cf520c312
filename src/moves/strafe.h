/* Movement as in Quake: friction slows the body, and the stick adds speed only along its own line.
 * Turning the stick in the air therefore gains speed. */
#ifndef TREAD_MOVES_STRAFE_H
#define TREAD_MOVES_STRAFE_H

#include "base/vec.h"

typedef struct StrafeRules {
    double speed;        /* The stick adds no speed along its own line beyond this, in m/s. */
    double acceleration; /* In m/s². */
    double friction;     /* In 1/s. */
    double stop_speed;   /* Friction no longer weakens below this speed, in m/s. */
} StrafeRules;

/* Changes a horizontal velocity for `dt`, and returns the displacement. The stick's line swings
 * from `first_direction` through the tick, so that a turn gains the same at any tick rate. */
Vec3 tr_strafe(Vec3 *velocity, Vec3 first_direction, Vec3 stick, StrafeRules rules, double dt);

#endif
