/* The follow camera's boom (spring arm), which keeps the camera out of the level and of the body.
 */
#ifndef TREAD_VIEW_BOOM_H
#define TREAD_VIEW_BOOM_H

#include "base/vec.h"

#include <tread/query.h>

typedef struct Boom {
    TreadQuery *query;
    TreadFilter filter;
    Axes axes;     /* Right, up and back for the look's yaw. */
    Vec3 pivot;    /* A point on the body's axis at which the camera's sphere is clear. */
    double radius; /* Radius of the camera's sphere, in m. */
    double pivot_height, body_height, body_radius; /* In m, with heights above the feet. */
    Vec3 last_position;                            /* Where the camera was in the last frame. */
    double max_pulled_in; /* The fraction by which it may have eased in by this frame. */
} Boom;

/* Shortens or turns `offset`, from the pivot to the camera along the boom's axes, until the camera
 * is clear. `pulled_in` is the least fraction by which to shorten it, and receives the fraction
 * used. */
TreadStatus tr_fit_boom(const Boom *boom, Vec3 *offset, double *pulled_in);

#endif
