/* The checker is an independent test of overlap and tunnelling. It works in plain doubles, and
 * shares no code or method with the library. */
#ifndef TREAD_TESTS_CHECKER_H
#define TREAD_TESTS_CHECKER_H

#include <tread/tread.h>

/* A triangle, thickened by a radius. */
typedef struct CheckerTriangle {
    TreadVec3 a, b, c;
    double radius;
} CheckerTriangle;

typedef struct CheckerNode CheckerNode;

/* A set of triangles. A zeroed Checker is empty. */
typedef struct Checker {
    CheckerTriangle *triangles;
    size_t count, capacity;
    CheckerNode *nodes; /* The bounding-box tree, which the first query after a change builds. */
} Checker;

void checker_add(Checker *checker, CheckerTriangle triangle);
void checker_release(Checker *checker);

/* Returns the distance from a segment to a triangle's surface, which is negative within its
 * radius. */
double triangle_distance(const CheckerTriangle *triangle, TreadVec3 from, TreadVec3 to);

/* Returns the distance from a segment to the nearest triangle, up to `max_distance`. */
double checker_distance(Checker *checker, TreadVec3 from, TreadVec3 to, double max_distance);

/* Returns the same distance, to the nearest walkable triangle or the nearest steep one. A walkable
 * normal has at least `min_normal_y`. A rounded shape counts as both. */
double checker_distance_by_slope(Checker *checker, TreadVec3 from, TreadVec3 to,
                                 double min_normal_y, bool wants_walkable, double max_distance);

/* Returns how deeply a capsule along +Y overlaps any triangle, or 0. */
double checker_overlap(Checker *checker, TreadVec3 feet, double radius, double height);

/* A box, given by the pose of its centre and its half extents. */
typedef struct OrientedBox {
    TreadPose pose;
    TreadVec3 half;
} OrientedBox;

bool checker_touches(Checker *checker, OrientedBox oriented);

/* Returns whether a body's centre has tunnelled through a surface between two positions. A body
 * that slides round a corner within one tick has crossed nothing, so a detour of at most
 * `max_length` counts as clear. */
bool checker_is_crossed(Checker *checker, TreadVec3 from, TreadVec3 to, double radius,
                        double max_length);

#endif
