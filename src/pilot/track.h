/* A route as a line that a car follows. Lengths along it are as seen from above. */
#ifndef TREAD_PILOT_TRACK_H
#define TREAD_PILOT_TRACK_H

#include "base/status.h"
#include "base/vec.h"

#include <tread/driver.h>

typedef struct Track {
    const TreadRoute *route;
    Axes axes; /* of the car's frame */
} Track;

/* A place on a track. It can be before the first point, or past the last. */
typedef struct Cursor {
    uint32_t from, to;
    double along, length; /* m from the one, and between the two */
    Vec3 direction;       /* in the world; its level part has length 1 */
} Cursor;

TreadStatus tr_check_progress(const TreadProgress *progress, const TreadRoute *route,
                              const TreadCar *car);

static inline Track track_of(const TreadRoute *route, const TreadCar *car) {
    return (Track){route, axes_of(car->motion.frame)};
}

/* The level part of a way, along the frame's axes. */
static inline Vec3 track_level(const Track *track, Vec3 way) {
    return horizontal(axes_to_local(&track->axes, way));
}

void tr_track_follow(const Track *track, TreadProgress *progress, Vec3 position);

Cursor tr_cursor_at(const Track *track, const TreadProgress *progress);
void tr_cursor_advance(const Track *track, Cursor *cursor, double distance);

static inline Vec3 cursor_point(const Track *track, const Cursor *cursor) {
    return vec_add_scaled(track->route->points[cursor->from].position, cursor->direction,
                          cursor->along);
}

/* How far a position is above the place on the track that a progress has come to. */
double tr_height_over(const Track *track, const TreadProgress *progress, Vec3 position);

static inline bool cursor_is_on_last_line(const Track *track, const Cursor *cursor) {
    return !track->route->loops && cursor->to + 1 == track->route->count;
}

#endif
