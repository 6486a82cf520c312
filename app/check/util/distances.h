/* Bounds, and distances that the search measures. */
#ifndef TREAD_APP_CHECK_UTIL_DISTANCES_H
#define TREAD_APP_CHECK_UTIL_DISTANCES_H

#include <tread/level.h>
#include <tread/vector.h>

/* It holds nothing, and becomes the first point that it is given. */
#define NO_BOX ((TreadBox){{INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY, -INFINITY}})

static inline TreadBox box_with(TreadBox box, TreadVec3 p) {
    const TreadVec3 least = {fmin(box.min.x, p.x), fmin(box.min.y, p.y), fmin(box.min.z, p.z)};
    return (TreadBox){least, {fmax(box.max.x, p.x), fmax(box.max.y, p.y), fmax(box.max.z, p.z)}};
}

static inline TreadVec3 box_centre(TreadBox box) {
    return tread_scale(tread_add(box.min, box.max), 0.5);
}

/* A marker's is its position. */
static inline TreadBox part_box(const TreadPart *part) {
    TreadBox box = part->triangle_count > 0 ? NO_BOX : (TreadBox){part->position, part->position};
    for (size_t i = 0; i < 3 * (size_t)part->triangle_count; i++) {
        box = box_with(box, tread_part_corner(part, i));
    }
    return box;
}

static inline double outside(double value, double low, double high) {
    return (value < low ? low - value : 0) + (value > high ? value - high : 0);
}

/* From a box to an upright line that rises from `foot`. */
static inline double box_distance(const TreadBox *box, TreadVec3 foot, double rise) {
    return tread_length(tread_vec3(outside(foot.x, box->min.x, box->max.x),
                                   outside(foot.y, box->min.y - rise, box->max.y),
                                   outside(foot.z, box->min.z, box->max.z)));
}

static inline double distance(TreadVec3 a, TreadVec3 b) { return tread_length(tread_sub(a, b)); }

/* As seen from above. */
static inline double plan_distance(TreadVec3 a, TreadVec3 b) {
    return distance(a, tread_vec3(b.x, a.y, b.z));
}

static inline TreadVec3 raised(TreadVec3 p, double rise) {
    return tread_vec3(p.x, p.y + rise, p.z);
}

#endif
