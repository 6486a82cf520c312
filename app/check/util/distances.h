/* The distances that the search measures. */
#ifndef TREAD_APP_CHECK_UTIL_DISTANCES_H
#define TREAD_APP_CHECK_UTIL_DISTANCES_H

#include "common/geometry.h"

static inline double distance_outside(double value, double low, double high) {
    return (value < low ? low - value : 0) + (value > high ? value - high : 0);
}

/* Returns the distance from a box to a vertical segment that rises `height` from `base`. */
static inline double box_distance(const TreadBox *box, TreadVec3 base, double height) {
    return tread_length(tread_vec3(distance_outside(base.x, box->min.x, box->max.x),
                                   distance_outside(base.y, box->min.y - height, box->max.y),
                                   distance_outside(base.z, box->min.z, box->max.z)));
}

static inline double distance(TreadVec3 a, TreadVec3 b) { return tread_length(tread_sub(a, b)); }

static inline double horizontal_distance(TreadVec3 a, TreadVec3 b) {
    return distance(a, tread_vec3(b.x, a.y, b.z));
}

static inline TreadVec3 raised(TreadVec3 p, double height) {
    return tread_vec3(p.x, p.y + height, p.z);
}

#endif
