/* TreadBody3D: answers CharacterBody3D's questions about the last move, from Tread's report. */
#ifndef TREAD_GODOT_BODY_H
#define TREAD_GODOT_BODY_H

#include "agent/agent.h"

typedef struct Body {
    Agent agent;
    TreadVec3 floor_normal, wall_normal; /* Zero for no floor or no wall. */
    bool is_on_ceiling;
    TreadVec3 real_velocity, position_delta, last_motion, platform_velocity, platform_spin;
    uint32_t contact_count;
    TreadCollision contacts[TREAD_MAX_COLLISIONS];
    Vector3 shown_velocity; /* What `velocity` was set to. If it differs, the game has set it. */
    /* Optional: called before a question about walls, ceilings or contacts is answered. */
    void (*find_contacts)(struct Body *body);
} Body;

/* The parts of a controller's state that the answers need. */
typedef struct Footing {
    TreadVec3 up, floor_normal;
    double max_slope_degrees;
    TreadRide ride;
    TreadBodyId touched[2]; /* The ground and the obstacle. */
} Footing;

Footing footing_of(const TreadMover *mover, double max_slope_degrees);

/* Makes a report for a controller that makes none. `velocity` is what the body was trying to do,
 * and both contacts are put at its feet. */
TreadReport report_contacts(const TreadMotion *motion, TreadContact last_ground,
                            TreadContact ground, TreadContact obstacle, TreadVec3 velocity,
                            double dt);

/* Takes the answers from the agent's last report, and sets the node's `velocity`. */
void body_show(Body *body, Footing footing, TreadVec3 velocity);

/* Takes only the walls, the ceiling and the contacts from that report. */
void sort_contacts(Body *body, const Footing *footing);

/* Takes the answers from a move that Godot's own code made. */
void body_show_native(Body *body);

/* Returns by how much the game has changed `velocity` since the last step. */
TreadVec3 body_take_velocity_change(Body *body);

#endif
