/* What all cameras share: an eye that follows a body's motion smoothly from frame to frame. */
#ifndef TREAD_VIEW_EYE_H
#define TREAD_VIEW_EYE_H

#include "base/trig.h"
#include "base/vec.h"

#include <tread/view.h>

typedef struct Eye {
    TreadCamera camera; /* The camera as it will be after this frame. */
    /* True in the first frame and just after a teleport, when nothing is smoothed. */
    bool should_snap;
    Vec3 feet;      /* The body's interpolated position. */
    Axes yaw_axes;  /* Right, up and back for the look's yaw, without its pitch. */
    TreadView view; /* The view from the eye, without head bob. */
} Eye;

/* Returns how far exponential smoothing is behind its target after a frame in which the target
 * moved by `change`. It is exact at any frame rate if the target moved at a constant speed. */
static inline double lag_after(double lag, double change, double time_constants) {
    const double remaining = tr_decay(time_constants);
    return lag * remaining + change * (time_constants > 0 ? (1 - remaining) / time_constants : 1);
}

/* Validates a view's arguments, and computes the eye for this frame. */
TreadStatus tr_update_eye(const TreadCamera *camera, const TreadCameraTuning *tuning,
                          const TreadMotion *motion, TreadLook look, const TreadClock *clock,
                          Eye *eye);

#endif
