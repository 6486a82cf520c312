/* Roads that leave the flat, as sheets of triangles. Each starts on the floor at the origin. */
#ifndef TREAD_TESTS_STUNTS_H
#define TREAD_TESTS_STUNTS_H

#include "support/checker.h"

/* A loop that is entered toward -Z, and left toward -Z at x = `shift`. */
void add_loop(Checker *checker, double radius, double width, double shift, int segments);

/* Returns the point of a loop's middle line after a fraction of the way round. */
TreadVec3 loop_point(double radius, double shift, double fraction);

/* A road toward -Z that rolls once round a line `radius` above it, within `length`. */
void add_corkscrew(Checker *checker, double radius, double width, double length, int segments);

typedef struct PipeDef {
    double radius;
    double degrees; /* The slope at which the curve ends. */
    double wall;    /* The length of the straight wall above the curve, in m. */
    int segments;
} PipeDef;

/* A quarter-pipe 400 m wide, with a deck behind its lip. It rises from z = `start`, toward -Z if
 * `side` is -1 and toward +Z if it is 1. */
void add_quarter_pipe(Checker *checker, PipeDef def, double start, double side);

/* A globe about the origin, with this many facets round its equator. */
void add_globe(Checker *checker, double radius, int segments);

/* A spherical volume whose gravity pulls toward its centre. */
void add_gravity_ball(TreadWorld *world, TreadPose pose, double radius);

#endif
