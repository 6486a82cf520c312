/* A second opinion on geometry: plain doubles, sharing no code or method with the library. */
#ifndef TREAD_TESTS_CHECKER_H
#define TREAD_TESTS_CHECKER_H

#include <tread/tread.h>

/* A triangle, thickened by a radius. */
typedef struct CheckerTriangle {
    TreadVec3 a, b, c;
    double radius;
} CheckerTriangle;

typedef struct CheckerNode CheckerNode;

/* All zero is empty. */
typedef struct Checker {
    CheckerTriangle *triangles;
    size_t count, capacity;
    CheckerNode *nodes; /* made by the first search after a change */
} Checker;

void checker_add(Checker *checker, CheckerTriangle triangle);
void checker_release(Checker *checker);

/* From a segment to a facet's surface; negative inside its radius. */
double triangle_distance(const CheckerTriangle *triangle, TreadVec3 from, TreadVec3 to);

/* The same to the nearest facet, or `most` if none is nearer than that. */
double checker_distance(Checker *checker, TreadVec3 from, TreadVec3 to, double most);

/* How far a capsule standing along +Y is inside anything, or 0. */
double checker_overlap(Checker *checker, TreadVec3 feet, double radius, double height);

/* A box, about its centre. */
typedef struct OrientedBox {
    TreadPose pose;
    TreadVec3 half;
} OrientedBox;

bool checker_touches(Checker *checker, OrientedBox block);

/* Whether a surface lies between two places of a body's centre. A body that slides round a corner
 * within one tick has crossed nothing, so a way round that is at most `longest` counts as clear. */
bool checker_is_crossed(Checker *checker, TreadVec3 from, TreadVec3 to, double radius,
                        double longest);

#endif
