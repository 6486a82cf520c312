/* Judges the quality of a hover character's motion, tick by tick, with the checker's own geometry.
 * The character's up must be +Y, and its gravity 9.8 m/s². */
#ifndef TREAD_TESTS_HOVER_CHECKER_H
#define TREAD_TESTS_HOVER_CHECKER_H

#include "checker.h"
#include "scene/sandbox.h"

typedef struct HoverChecker {
    Checker *level, *walkable; /* All the triangles in the engine, and the walkable ones. */
    const Actor *actor;
    double dt;
    double water_level; /* The height of the water's surface, in m. */

    const char *fault; /* The first fault, or NULL. */
    double amount;     /* The figure that shows the fault. */
    bool has_rested;   /* The character has had no input, and has stayed still for long enough. */

    double idle_time, settled_time; /* Seconds without input, and supported among those. */
    TreadVec3 rest_position;
    double rest_overlap;     /* How deep the capsule was in the level at that position, in m. */
    TreadVec3 hang_position; /* Where the character has been in the air for `hang_time` seconds. */
    double hang_time;
    double max_height; /* The height that the last support, jump or push lets the feet reach. */
    double max_energy; /* The horizontal kinetic energy plus potential energy allowed, in J/kg. */
    double walkable_height; /* The height that the feet may reach until walkable ground is near. */
    TreadVec3 step_start;   /* Where the feet were on the ground a short distance ago. */
    TreadVec3 search_position; /* Where walkable ground was last looked for. */
    double search_room;        /* How far within reach it was, in m. */
} HoverChecker;

/* Starts a checker whose members up to `water_level` are set. */
void hover_checker_start(HoverChecker *checker);

/* Allows for a push that has left the body with this velocity. */
void hover_checker_allow(HoverChecker *checker, TreadVec3 velocity);

/* Judges a tick. `before` is the actor as the tick began. */
void hover_check(HoverChecker *checker, const Actor *before, bool is_idle);

#endif
