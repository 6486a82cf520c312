/* What all cameras share: following a body's motion smoothly from frame to frame. */
#ifndef TREAD_VIEW_EYE_H
#define TREAD_VIEW_EYE_H

#include "base/vec.h"

#include <tread/view.h>

typedef struct Eye {
    TreadCamera camera; /* as it will be after this frame */
    bool has_jumped;    /* this is the first frame, or the first after a teleport */
    Vec3 feet;
    Axes level;     /* right, up and back, by the yaw alone */
    TreadView view; /* from the eye, without head bob */
} Eye;

TreadStatus tr_follow(const TreadCamera *camera, const TreadCameraTuning *tuning,
                      const TreadMotion *motion, TreadLook look, const TreadClock *clock, Eye *eye);

/* A camera's ball is this much larger than it need be on the way up, and half as much on the way
 * back, in metres, so that the second cast starts clear of whatever stopped the first. */
#define BALL_MARGIN 0.004

TreadStatus tr_cast_ball(TreadQuery *query, TreadFilter filter, double radius, Vec3 start,
                         Vec3 travel, double *fraction);

#endif
