#include "nodes/route.h"
#include "binding/containers.h"
#include "binding/convert.h"

#include <stdlib.h>

/* Waypoints are about this many metres apart along the curve, and at least MIN_WAYPOINTS in all. */
#define WAYPOINT_SPACING 3.0
#define MIN_WAYPOINTS 16
#define MAX_WAYPOINTS 100000

/* A curve whose ends are within this many metres of each other is a loop. */
#define LOOP_GAP 0.5

static uint64_t hash_path(Object *curve, const Transform3D *transform, double length) {
    const Vector3 middle = Curve3D_sample_baked(curve, length / 2, false);
    const uint64_t hash = hash_bytes(hash_bytes(0, &length, sizeof length), &middle, sizeof middle);
    return hash_bytes(hash, transform, sizeof *transform);
}

static void sample(PathRoute *route, Object *curve, const Transform3D *transform, double length) {
    const Affine affine = affine_of(transform);
    const uint32_t legs =
        (uint32_t)fmin(fmax(ceil(length / WAYPOINT_SPACING), MIN_WAYPOINTS), MAX_WAYPOINTS);
    route->points = allocate(legs + 1, sizeof *route->points);
    for (uint32_t i = 0; i <= legs; i++) {
        const Vector3 point = Curve3D_sample_baked(curve, length * i / legs, false);
        route->points[i].position = affine_point(&affine, from_vector3(point));
    }
    const bool loops =
        tread_length(tread_sub(route->points[0].position, route->points[legs].position)) < LOOP_GAP;
    route->route = (TreadRoute){route->points, loops ? legs : legs + 1, .loops = loops};
}

bool route_update(PathRoute *route, Object *path) {
    Object *curve = path != NULL && Node_is_inside_tree(path) ? Path3D_get_curve(path) : NULL;
    const double length = curve != NULL ? Curve3D_get_baked_length(curve) : 0;
    const Transform3D transform = length > 0 ? Node3D_get_global_transform(path) : (Transform3D){0};
    const uint64_t hash = length > 0 ? hash_path(curve, &transform, length) : 0;
    const bool has_changed = hash != route->hash;
    if (has_changed) {
        route_free(route);
        route->hash = hash;
        if (length > 0) {
            sample(route, curve, &transform, length);
        }
    }
    object_release(curve);
    return has_changed;
}

void route_free(PathRoute *route) {
    free(route->points);
    *route = (PathRoute){.hash = 0};
}

double lap_length(const TreadRoute *route, TreadVec3 up) {
    double length = 0;
    for (uint32_t i = 0; i < route->count; i++) {
        const TreadVec3 next = route->points[(i + 1) % route->count].position;
        length += tread_length(across(tread_sub(next, route->points[i].position), up));
    }
    return length;
}
