/* Hulls of as many points as a shape may have, in the regular orders that modelling tools give. */
#include "collide/hull.h"
#include "support/test.h"

#define SIDE 256U
#define POINTS ((size_t)SIDE * SIDE)

typedef struct Solid {
    const char *name;
    TreadVec3 (*point)(double u, double v); /* `u` and `v` each run from 0 to below 1. */
    double volume;
} Solid;

static TreadVec3 on_circle(double turns, double radius, double y) {
    return xyz(radius * cos(2 * TREAD_PI * turns), y, radius * sin(2 * TREAD_PI * turns));
}

static TreadVec3 sphere(double u, double v) {
    return on_circle(u, sin(TREAD_PI * v), cos(TREAD_PI * v));
}
static TreadVec3 cylinder(double u, double v) { return on_circle(2 * v + u / SIDE, 1, v < 0.5); }
static TreadVec3 cone(double u, double v) {
    return u + v > 0 ? on_circle(v + u / SIDE, 1, 0) : xyz(0, 1, 0);
}
static TreadVec3 disc(double u, double v) { return on_circle(v + u / SIDE, 1, 0); }

/* A lattice of 16 points a side, with each point 16 times over. */
static TreadVec3 cube(double u, double v) {
    return xyz(floor(16 * u) / 15, fmod(SIDE * u, 16) / 15, floor(16 * v) / 15);
}

static TreadVec3 corner_of(const TreadConvex *hull, size_t corner) {
    const float *p = hull->points + 3 * (size_t)hull->faces[corner];
    return xyz(p[0], p[1], p[2]);
}

/* A closed surface uses each edge once in each direction, so these terms cancel. */
static uint64_t edge_term(uint64_t from, uint64_t to) { return from * from * to - to * to * from; }

TEST(a_hull_of_the_most_points_is_closed_and_has_its_solids_volume) {
    static float points[3 * POINTS];
    static const Solid solids[] = {{"sphere", sphere, 4 * TREAD_PI / 3},
                                   {"cylinder", cylinder, TREAD_PI},
                                   {"cone", cone, TREAD_PI / 3},
                                   {"cube", cube, 1},
                                   {"disc", disc, 0}};
    TreadAllocator allocator;
    Buffer scratch = {0};
    assert_ok(tr_choose_allocator(NULL, &allocator));
    for (const Solid *solid = solids; solid < solids + COUNT_OF(solids); solid++) {
        describe_case("%s", solid->name);
        for (size_t i = 0; i < POINTS; i++) {
            const size_t row = i / SIDE;
            const TreadVec3 p = solid->point((double)(i % SIDE) / SIDE, (double)row / SIDE);
            memcpy(points + 3 * i, (float[]){(float)p.x, (float)p.y, (float)p.z},
                   3 * sizeof(float));
        }
        TreadConvex hull = tread_hull(points, POINTS);
        assert_that(tr_find_faces(&hull, &scratch, &allocator));
        double volume = 0;
        double area = 0;
        uint64_t open_edges = 0;
        for (size_t i = 0; i < 3 * (size_t)hull.face_count; i += 3) {
            const TreadVec3 a = corner_of(&hull, i);
            const TreadVec3 normal = tread_cross(tread_sub(corner_of(&hull, i + 1), a),
                                                 tread_sub(corner_of(&hull, i + 2), a));
            volume += tread_dot(a, normal) / 6;
            area += tread_length(normal) / 2;
            for (size_t k = 0; k < 3; k++) {
                open_edges += edge_term(hull.faces[i + k], hull.faces[i + (k + 1) % 3]);
            }
        }
        assert_near(volume, solid->volume, 1e-3);
        if (solid->volume > 0) {
            assert_int_equal(open_edges, 0);
        } else {
            assert_near(area, TREAD_PI, 1e-3);
        }
    }
    tr_buffer_release(&scratch, &allocator);
}
