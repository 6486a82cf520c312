/* Grabbing a dynamic body, carrying it, and dropping or throwing it. The load is moved only by
 * forces, so its physics engine keeps it out of walls. */
#ifndef TREAD_MOVES_GRAB_H
#define TREAD_MOVES_GRAB_H

#include "base/vec.h"
#include "moves/button.h"

#include <tread/private/moves.h>
#include <tread/query.h>

/* The fields and defaults that grabbing adds to a controller's tuning. */
#define GRAB_FIELDS(ROW)                                                                           \
    ROW(grab_reach, "m", 0, 100, "How far from the shoulder a dynamic body can be taken"),         \
        ROW(grab_strength, "N", 0, 1e9, "Hardest lift, and hardest pull, on what is held"),        \
        ROW(throw_speed, "m/s", 0, 1000, "Speed of a light load that is thrown")
#define GRAB_DEFAULTS .grab_reach = 2, .grab_strength = 600, .throw_speed = 8

/* The character that grabs, and its input. Vectors are in the world. */
typedef struct Grabber {
    double reach, strength, throw_speed;
    double radius, gravity;
    Vec3 shoulder, velocity;
    Vec3 up, forward; /* Unit vectors. `forward` is horizontal. */
    double pitch;
    TreadFilter filter;
    TreadBodyId ground;
    TreadButton grab, throw_load;
    bool buttons_seen;
    TreadQuery *query;
    double dt;
} Grabber;

/* Runs one tick of grabbing. It adds any force on the load to `forces`, and any event to `events`.
 */
TreadStatus tr_grab(TreadGrab *grab, const Grabber *grabber, TreadForces *forces, uint32_t *events);

static inline void remember_ground(TreadGrab *grab, TreadBodyId ground) {
    grab->last_ground = ground != TREAD_NO_BODY ? ground : grab->last_ground;
}

/* Returns whether nothing is carried and neither button is in use. tr_grab would then only remember
 * the ground. */
static inline bool is_grab_idle(const TreadGrab *grab, TreadButton button, TreadButton throw_load) {
    return grab->body == TREAD_NO_BODY && !grab->is_reaching && stays_up(grab->grab, button) &&
           stays_up(grab->throw_load, throw_load);
}

/* Forgets both buttons, for a loaded game. A load stays in hand, as after a tap. */
void tr_resume_grab(TreadGrab *grab);

/* Returns the fraction of its speed that a character of this weight, in N, keeps under its load. */
static inline double loaded_speed_fraction(const TreadGrab *grab, double weight) {
    return grab->load > 0 ? weight / (weight + grab->load) : 1;
}

#endif
