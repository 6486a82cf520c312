/* Planes are taken one at a time. If the best point so far is behind the next plane, the new best
 * lies on that plane, which leaves a problem with one dimension fewer. */
#include "mover/planes.h"

/* A point this little behind a plane satisfies it, in metres. Planes from the triangles of one
 * flat wall differ by about this much. */
#define SLACK 2e-6

/* Planes whose normals' cross product is shorter than this are parallel. */
#define PARALLEL 1e-6

/* The fraction of a vector that a few operations on doubles can get wrong. */
#define DOUBLE_ROUNDING 1e-12

/* Returns how far a point is behind a plane. */
static double depth_behind(const Plane *plane, Vec3 point) {
    return plane->offset - vec_dot(plane->normal, point);
}

void tr_planes_add(Planes *planes, Plane plane, Vec3 target) {
    const double depth = depth_behind(&plane, target);
    unsigned place = 0;
    for (; place < planes->count && depth_behind(&planes->items[place], target) >= depth - SLACK;
         place++) {
        if (vec_length2(vec_sub(planes->items[place].normal, plane.normal)) < PARALLEL * PARALLEL) {
            return; /* A parallel plane that is at least as deep is listed already. */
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
    ActivePlanes active;
} Solver;

/* Slides the point along the line where the two active planes meet, to satisfy the first `count`
 * planes. */
static bool solve_on_line(Solver *solver, unsigned count) {
    const Vec3 line =
        vec_normalize(vec_cross(solver->active.normals[0], solver->active.normals[1]));
    double last_rate = 0;
    for (const Plane *plane = solver->planes; plane < solver->planes + count; plane++) {
        const double depth = depth_behind(plane, solver->point);
        if (depth > SLACK) {
            const double rate = vec_dot(plane->normal, line);
            if (fabs(rate) < PARALLEL || rate * last_rate < 0) {
                return false;
            }
            last_rate = rate;
            solver->point = vec_add_scaled(solver->point, line, depth / rate);
            solver->active.count = 3;
        }
    }
    /* Sliding may have taken the point behind a plane that it satisfied before. */
    for (const Plane *plane = solver->planes; plane < solver->planes + count; plane++) {
        if (depth_behind(plane, solver->point) > 2 * SLACK) {
            return false;
        }
    }
    return true;
}

/* Slides the point over the active plane, to satisfy the first `count` planes. */
static bool solve_on_plane(Solver *solver, unsigned count) {
    const Vec3 start = solver->point;
    const Vec3 normal = solver->active.normals[0];
    for (unsigned i = 0; i < count; i++) {
        const Plane *plane = &solver->planes[i];
        if (depth_behind(plane, solver->point) > SLACK) {
            const Vec3 along = vec_reject(plane->normal, normal);
            if (vec_length2(along) < PARALLEL * PARALLEL) {
                return false;
            }
            solver->point =
                vec_add_scaled(start, along, depth_behind(plane, start) / vec_length2(along));
            solver->active.normals[1] = plane->normal;
            solver->active.count = 2;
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
        if (depth_behind(plane, solver->point) > SLACK) {
            solver->point = vec_add_scaled(target, plane->normal, depth_behind(plane, target));
            solver->active.normals[0] = plane->normal;
            solver->active.count = 1;
            if (!solve_on_plane(solver, i)) {
                return false;
            }
        }
    }
    return true;
}

bool tr_planes_solve(const Planes *planes, Vec3 target, Vec3 *solution, ActivePlanes *active) {
    Solver solver = {.planes = planes->items, .point = target};
    if (!solve(&solver, planes->count)) {
        return false;
    }
    *solution = solver.point;
    *active = solver.active;
    return true;
}

Vec3 tr_slide_along(const Walls *walls, Vec3 vector) {
    const double rounding = DOUBLE_ROUNDING * (fabs(vector.x) + fabs(vector.z));
    bool is_stopped = false;
    for (int i = 0; i < 2; i++) {
        const double into = horizontal_dot(walls->normals[i], vector);
        if (into < -rounding) {
            const Vec3 along = horizontal(vec_add_scaled(vector, walls->normals[i], -into));
            if (horizontal_dot(walls->normals[1 - i], along) >= -rounding &&
                horizontal_dot(along, along) > rounding * rounding) {
                return along;
            }
            is_stopped = true;
        }
    }
    return is_stopped ? vec_all(0) : vector;
}
