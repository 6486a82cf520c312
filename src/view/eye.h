/* What all cameras share: an eye that follows a body's motion smoothly from frame to frame. */
#ifndef TREAD_VIEW_EYE_H
#define TREAD_VIEW_EYE_H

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

/* Validates a view's arguments, and computes the eye for this frame. */
TreadStatus tr_update_eye(const TreadCamera *camera, const TreadCameraTuning *tuning,
                          const TreadMotion *motion, TreadLook look, const TreadClock *clock,
                          Eye *eye);

#endif
