/* A pilot or a driver near the limit of the coordinates may aim beyond it. What it remembers is
 * kept within the limit, so that its state can always be encoded. */
#ifndef TREAD_PILOT_BOUNDS_H
#define TREAD_PILOT_BOUNDS_H

#include "base/vec.h"

static inline double bounded(double distance) {
    return clamp(distance, -TREAD_MAX_COORDINATE, TREAD_MAX_COORDINATE);
}

static inline Vec3 bounded_point(Vec3 point) {
    return vec(bounded(point.x), bounded(point.y), bounded(point.z));
}

#endif
