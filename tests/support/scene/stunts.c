#include "stunts.h"
#include "support/test.h"

/* The two ends of a line across a road. */
typedef struct Rung {
    TreadVec3 left, right;
} Rung;

static void add_strip(Checker *checker, Rung from, Rung to) {
    checker_add(checker, (CheckerTriangle){from.left, from.right, to.right, 0});
    checker_add(checker, (CheckerTriangle){from.left, to.right, to.left, 0});
}

static Rung rung_at(TreadVec3 middle, TreadVec3 right, double width) {
    const TreadVec3 half = tread_scale(right, width / 2);
    return (Rung){tread_sub(middle, half), tread_add(middle, half)};
}

static double smoothstep(double t) { return t * t * (3 - 2 * t); }

TreadVec3 loop_point(double radius, double shift, double fraction) {
    const double angle = 2 * TREAD_PI * fraction;
    return xyz(shift * smoothstep(fraction), radius * (1 - cos(angle)), -radius * sin(angle));
}

void add_loop(Checker *checker, double radius, double width, double shift, int segments) {
    Rung last = rung_at(xyz(0, 0, 0), xyz(1, 0, 0), width);
    for (int i = 1; i <= segments; i++) {
        const Rung next =
            rung_at(loop_point(radius, shift, (double)i / segments), xyz(1, 0, 0), width);
        add_strip(checker, last, next);
        last = next;
    }
}

/* The road is cut lengthwise too, since a wide quad that twists is far from flat. */
void add_corkscrew(Checker *checker, double radius, double width, double length, int segments) {
    const int lanes = 6;
    for (int lane = 0; lane < lanes; lane++) {
        Rung last = {0};
        for (int i = 0; i <= segments; i++) {
            const double angle = 2 * TREAD_PI * smoothstep((double)i / segments);
            const TreadVec3 right = {cos(angle), sin(angle), 0};
            const TreadVec3 middle = {radius * sin(angle), radius * (1 - cos(angle)),
                                      -length * i / segments};
            const double offset = width * ((lane + 0.5) / lanes - 0.5);
            const Rung next =
                rung_at(tread_add(middle, tread_scale(right, offset)), right, width / lanes);
            if (i > 0) {
                add_strip(checker, last, next);
            }
            last = next;
        }
    }
}

void add_quarter_pipe(Checker *checker, PipeDef def, double start, double side) {
    const TreadVec3 right = {-side, 0, 0};
    const double top = def.degrees * TREAD_DEGREES;
    TreadVec3 here = {0, 0, start};
    for (int i = 1; i <= def.segments + 2; i++) {
        const double angle = top * i / def.segments;
        TreadVec3 next = {0, def.radius * (1 - cos(angle)), start + side * def.radius * sin(angle)};
        if (i > def.segments) {
            next = tread_add(here, i == def.segments + 1
                                       ? tread_scale(xyz(0, sin(top), side * cos(top)), def.wall)
                                       : xyz(0, 0, side * 30));
        }
        add_strip(checker, rung_at(here, right, 400), rung_at(next, right, 400));
        here = next;
    }
}

static TreadVec3 globe_point(double radius, int segments, int around, int down) {
    const double longitude = 2 * TREAD_PI * around / segments;
    const double from_pole = 2 * TREAD_PI * down / segments;
    return tread_scale(
        xyz(sin(from_pole) * sin(longitude), cos(from_pole), sin(from_pole) * cos(longitude)),
        radius);
}

void add_globe(Checker *checker, double radius, int segments) {
    for (int around = 0; around < segments; around++) {
        for (int down = 0; down < segments / 2; down++) {
            add_strip(checker,
                      (Rung){globe_point(radius, segments, around, down + 1),
                             globe_point(radius, segments, around + 1, down + 1)},
                      (Rung){globe_point(radius, segments, around, down),
                             globe_point(radius, segments, around + 1, down)});
        }
    }
}

void add_gravity_ball(TreadWorld *world, TreadPose pose, double radius) {
    TreadBody body = tread_default_body();
    body.kind = TREAD_KIND_GRAVITY;
    body.pose = pose;
    body.pull = 1;
    const TreadConvex ball = tread_sphere(radius);
    assert_ok(tread_world_add_convex(world, &body, &ball, NULL));
}
