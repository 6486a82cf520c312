/* A route as a path of straight segments that a car follows. Distances along the path are
 * horizontal in the car's frame, unless the path is spatial. */
#ifndef TREAD_PILOT_ROUTE_PATH_H
#define TREAD_PILOT_ROUTE_PATH_H

#include "base/status.h"
#include "base/vec.h"
#include "car/limits.h"

#include <tread/driver.h>

/* On a stunt, a driver keeps to at least this many times the car's `stick_speed`. */
#define STUNT_SPEED_FACTOR 1.3

typedef struct RoutePath {
    const TreadRoute *route;
    Axes axes;       /* The axes of the car's frame, which say what is horizontal. */
    Vec3 home_up;    /* The up that a progress is measured by, which no loop changes. */
    bool is_spatial; /* A cursor's distances include height, so that it can go round a loop. */
} RoutePath;

/* A position along a path. It can be before the first waypoint, or past the last. */
typedef struct PathCursor {
    uint32_t from, to;    /* The waypoints at the ends of the segment. */
    double along, length; /* The distance from `from`, and the segment's length, in m. */
    /* The segment's world direction, scaled so that it covers 1 m of the path's distance. */
    Vec3 direction;
} PathCursor;

TreadStatus tr_check_progress(const TreadProgress *progress, const TreadRoute *route,
                              const TreadCar *car);

static inline RoutePath route_path_of(const TreadRoute *route, const TreadCar *car) {
    return (RoutePath){route, axes_of(car->motion.frame), axes_of(home_frame(car)).y, false};
}

/* Returns the horizontal part of a world vector, in the frame's axes. */
static inline Vec3 path_horizontal(const RoutePath *path, Vec3 offset) {
    return horizontal(axes_to_local(&path->axes, offset));
}

/* Brings a progress up to date with a position, passing any waypoints that it has reached. */
void tr_path_update_progress(const RoutePath *path, TreadProgress *progress, Vec3 position);

PathCursor tr_cursor_at(const RoutePath *path, const TreadProgress *progress);
void tr_cursor_advance(const RoutePath *path, PathCursor *cursor, double distance);

static inline Vec3 cursor_point(const RoutePath *path, const PathCursor *cursor) {
    return vec_add_scaled(path->route->points[cursor->from].position, cursor->direction,
                          cursor->along);
}

/* Returns the height of a position above the point of the path that a progress has reached, in
 * m. */
double tr_height_above_path(const RoutePath *path, const TreadProgress *progress, Vec3 position);

static inline bool cursor_is_on_last_segment(const RoutePath *path, const PathCursor *cursor) {
    return !path->route->loops && cursor->to + 1 == path->route->count;
}

#endif
