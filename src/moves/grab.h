/* Taking a loose body, carrying it, and dropping or throwing it. It is moved only by forces, so its
 * engine keeps it out of walls. */
#ifndef TREAD_MOVES_GRAB_H
#define TREAD_MOVES_GRAB_H

#include "base/vec.h"

#include <tread/private.h>
#include <tread/query.h>

/* The rows and the defaults that a tuning has for this. */
#define GRAB_FIELDS(ROW)                                                                           \
    ROW(grab_reach, "m", 0, 100, "How far from the shoulder a loose body can be taken"),           \
        ROW(grab_strength, "N", 0, 1e9, "Hardest lift, and hardest pull, on what is held"),        \
        ROW(throw_speed, "m/s", 0, 1000, "Speed of a light load that is thrown")
#define GRAB_DEFAULTS .grab_reach = 2, .grab_strength = 600, .throw_speed = 8

/* Who grabs. Vectors are in the world. */
typedef struct Grabber {
    double reach, strength, throw_speed;
    double radius, gravity;
    Vec3 shoulder, velocity;
    Vec3 up, forward; /* the second is level */
    double pitch;
    TreadFilter filter;
    TreadBodyId ground;
    TreadButton grab, throw_load;
    bool buttons_seen;
    TreadQuery *query;
    double dt;
} Grabber;

/* Adds the force on the load, if there is one, and the events. */
TreadStatus tr_grab(TreadGrab *grab, const Grabber *grabber, TreadForces *forces, uint32_t *events);

/* The share of its speed that a body keeps under its load. */
static inline double laden_share(const TreadGrab *grab, double weight) {
    return grab->load > 0 ? weight / (weight + grab->load) : 1;
}

#endif
