/* Planes are taken one at a time. If the best point so far breaks the next plane, the new best lies
 * on that plane, which leaves a problem with one dimension fewer. */
#include "mover/planes.h"

/* A point this little behind a plane satisfies it, in metres. Planes from the triangles of one
 * flat wall differ by about as much. */
#define SLACK 2e-6

/* Planes whose normals' cross product is shorter than this are parallel. */
#define PARALLEL 1e-6

/* The share of a vector that a few operations on doubles can get wrong. */
#define DOUBLE_ROUNDING 1e-12

static double shortfall(const Plane *plane, Vec3 point) {
    return plane->offset - vec_dot(plane->normal, point);
}

void tr_planes_add(Planes *planes, Plane plane, Vec3 target) {
    const double depth = shortfall(&plane, target);
    unsigned place = 0;
    for (; place < planes->count && shortfall(&planes->items[place], target) >= depth - SLACK;
         place++) {
        if (vec_length2(vec_sub(planes->items[place].normal, plane.normal)) < PARALLEL * PARALLEL) {
            return; /* it says nothing new */
        }
    }
    if (place == MAX_PLANES) {
        return;
    }
    planes->count += planes->count < MAX_PLANES;
    for (unsigned i = planes->count - 1; i > place; i--) {
        planes->items[i] = planes->items[i - 1];
    }
    planes->items[place] = plane;
}

typedef struct Solver {
    const Plane *planes;
    Vec3 point;
    ActivePlanes held;
} Solver;

/* Slides the point along the line where two held planes meet, to satisfy the first `count`. */
static bool solve_on_line(Solver *solver, unsigned count) {
    const Vec3 line = vec_normalize(vec_cross(solver->held.normals[0], solver->held.normals[1]));
    double heading = 0;
    for (const Plane *plane = solver->planes; plane < solver->planes + count; plane++) {
        const double depth = shortfall(plane, solver->point);
        if (depth > SLACK) {
            const double rate = vec_dot(plane->normal, line);
            if (fabs(rate) < PARALLEL || rate * heading < 0) {
                return false;
            }
            heading = rate;
            solver->point = vec_add_scaled(solver->point, line, depth / rate);
            solver->held.count = 3;
        }
    }
    /* Sliding may have broken a plane that was satisfied before. */
    for (const Plane *plane = solver->planes; plane < solver->planes + count; plane++) {
        if (shortfall(plane, solver->point) > 2 * SLACK) {
            return false;
        }
    }
    return true;
}

/* Slides the point over the held plane, to satisfy the first `count`. */
static bool solve_on_plane(Solver *solver, unsigned count) {
    const Vec3 start = solver->point;
    const Vec3 normal = solver->held.normals[0];
    for (unsigned i = 0; i < count; i++) {
        const Plane *plane = &solver->planes[i];
        if (shortfall(plane, solver->point) > SLACK) {
            const Vec3 along =
                vec_add_scaled(plane->normal, normal, -vec_dot(plane->normal, normal));
            if (vec_length2(along) < PARALLEL * PARALLEL) {
                return false;
            }
            solver->point =
                vec_add_scaled(start, along, shortfall(plane, start) / vec_length2(along));
            solver->held.normals[1] = plane->normal;
            solver->held.count = 2;
            if (!solve_on_line(solver, i)) {
                return false;
            }
        }
    }
    return true;
}

static bool solve(Solver *solver, unsigned count) {
    const Vec3 target = solver->point;
    for (unsigned i = 0; i < count; i++) {
        const Plane *plane = &solver->planes[i];
        if (shortfall(plane, solver->point) > SLACK) {
            solver->point = vec_add_scaled(target, plane->normal, shortfall(plane, target));
            solver->held.normals[0] = plane->normal;
            solver->held.count = 1;
            if (!solve_on_plane(solver, i)) {
                return false;
            }
        }
    }
    return true;
}

bool tr_planes_solve(const Planes *planes, Vec3 target, Vec3 *solution, ActivePlanes *held) {
    Solver solver = {.planes = planes->items, .point = target};
    if (!solve(&solver, planes->count)) {
        return false;
    }
    *solution = solver.point;
    *held = solver.held;
    return true;
}

Vec3 tr_slide(const Walls *walls, Vec3 level) {
    const double rounding = DOUBLE_ROUNDING * (fabs(level.x) + fabs(level.z));
    bool is_stopped = false;
    for (int i = 0; i < 2; i++) {
        const double into = horizontal_dot(walls->normals[i], level);
        if (into < -rounding) {
            const Vec3 along = horizontal(vec_add_scaled(level, walls->normals[i], -into));
            if (horizontal_dot(walls->normals[1 - i], along) >= -rounding &&
                horizontal_dot(along, along) > rounding * rounding) {
                return along;
            }
            is_stopped = true;
        }
    }
    return is_stopped ? vec_all(0) : level;
}
