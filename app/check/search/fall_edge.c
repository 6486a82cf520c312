#include "check/search/fall_edge.h"
#include "check/util/distances.h"

/* A length just under the library's limit for a cast, in m. */
#define MAX_CAST_LENGTH 9e5

/* The probe sphere's radius, as a fraction of the walker's. The sphere fits wherever the walker
 * does. */
#define PROBE_RADIUS_FRACTION 0.9

/* A last support within this many walker radii of the edge is at the edge. The feet can be one
 * radius past an edge, and the points of an air path are under one radius apart. */
#define AT_EDGE_RADII 2.5

static TreadHit ground_under(Worker *worker, TreadVec3 feet) {
    const SearchSetup *setup = worker->setup;
    const TreadVec3 start = raised(feet, setup->tuning.radius);
    const double depth =
        fmin(start.y - setup->bounds.min.y + setup->tuning.radius, MAX_CAST_LENGTH);
    TreadHit hit = {0};
    if (depth > 0) {
        worker_check(worker, tread_cast_ray(worker->query, start, tread_vec3(0, -depth, 0),
                                            tread_default_filter(), &hit));
    }
    return hit;
}

/* Casts a sphere from the walker's waist, and returns the fraction of the displacement that is
 * free. */
static double free_fraction(Worker *worker, TreadVec3 feet, TreadVec3 displacement) {
    const TreadWalkerTuning *tuning = &worker->setup->tuning;
    const TreadConvex sphere = tread_sphere(PROBE_RADIUS_FRACTION * tuning->radius);
    const TreadPose start = {raised(feet, tuning->crouch_height - tuning->radius), {0, 0, 0, 1}};
    TreadHit hit = {0};
    worker_check(worker, tread_cast_convex(worker->query, &sphere, start, displacement,
                                           tread_default_filter(), &hit));
    return hit.fraction;
}

FallEdge find_fall_edge(Worker *worker, const SimState *fallen) {
    const SearchSetup *setup = worker->setup;
    FallEdge edge = {.last_support = fallen->last_support, .point = fallen->last_support};
    /* The position of the feet when they were over the edge. */
    TreadVec3 above = fallen->last_support;
    worker_set_time(worker, fallen->tick);
    for (size_t i = worker->air_path.count; i-- > 0;) {
        const TreadHit hit = ground_under(worker, worker->air_path.items[i]);
        if (hit.found) {
            edge.point = hit.point;
            above = worker->air_path.items[i];
            break;
        }
    }
    const double cast_height =
        fmin(fmax(setup->bounds.max.y - above.y, 0) + setup->tuning.height, MAX_CAST_LENGTH);
    edge.ceiling =
        above.y + cast_height * free_fraction(worker, above, tread_vec3(0, cast_height, 0));
    edge.starts_at_edge =
        distance(edge.last_support, edge.point) < AT_EDGE_RADII * setup->tuning.radius;
    return edge;
}

bool edges_face_each_other(Worker *worker, const FallEdge *a, const FallEdge *b) {
    const TreadVec3 direction = tread_sub(b->last_support, a->last_support);
    const int steps = (int)(tread_length(direction) / worker->setup->grid.min_size) + 2;
    for (int i = 1; i < steps; i++) {
        if (ground_under(worker,
                         tread_add(a->last_support, tread_scale(direction, (double)i / steps)))
                .found) {
            return false;
        }
    }
    return free_fraction(worker, a->last_support, direction) == 1;
}

static bool is_void_along(Worker *worker, TreadVec3 from, TreadVec3 direction) {
    const SearchSetup *setup = worker->setup;
    TreadVec3 point = tread_add(from, tread_scale(direction, setup->grid.min_size));
    while (distance_outside(point.x, setup->bounds.min.x, setup->bounds.max.x) == 0 &&
           distance_outside(point.z, setup->bounds.min.z, setup->bounds.max.z) == 0) {
        if (ground_under(worker, point).found) {
            return false;
        }
        point = tread_add(point, tread_scale(direction, grid_square(&setup->grid, point).size));
    }
    return true;
}

bool edge_faces_outward(Worker *worker, const FallEdge *edge) {
    const TreadVec3 from = {edge->point.x, worker->setup->bounds.max.y, edge->point.z};
    return is_void_along(worker, from, tread_vec3(1, 0, 0)) ||
           is_void_along(worker, from, tread_vec3(-1, 0, 0)) ||
           is_void_along(worker, from, tread_vec3(0, 0, 1)) ||
           is_void_along(worker, from, tread_vec3(0, 0, -1));
}
