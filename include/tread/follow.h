/* The follow camera: a third-person camera with a shoulder offset, lag, zoom and recentring. */
#ifndef TREAD_FOLLOW_H
#define TREAD_FOLLOW_H

#include "figure.h"

/* A follow camera. Start from tread_default_follow_camera, and keep it from frame to frame. */
typedef struct TreadFollowCamera {
    TreadLook look; /* The view angles, which you turn by input. Recentring turns them too. */
    double zoom; /* Multiplies the tuning's `orbit_distance`, 0.01 to 100. The camera eases to a new
                    value. */
    TreadFilter filter; /* The bodies that the camera keeps out of. */
    bool is_recentring; /* Set this to swing behind the body now. It clears when the camera is
                           there, or when the player turns the look. */

    /* The remaining member is read only. */
    double boom; /* Present distance from the body's head to the camera, in m. */
    TreadFollowMemory memory;
} TreadFollowCamera;

/* Returns a camera with a zoom of 1, whose filter sees solid bodies and cars on every layer. */
TREAD_API TreadFollowCamera tread_default_follow_camera(void);

/* Returns the look to put in the character's command: the camera's yaw, with no pitch. A camera
 * that looks down at the body then neither dives a swimmer nor sends a climber down. */
TREAD_API TreadLook tread_follow_steering(const TreadFollowCamera *camera);

/* Computes the follow camera's view. The camera keeps out of the subject and of every body that its
 * filter sees, but lets thin poles pass in front of it. Call it once a frame, after the frame's
 * ticks. */
TREAD_API TreadStatus tread_follow_view(TreadFollowCamera *camera, const TreadCameraTuning *tuning,
                                        const TreadSubject *subject, const TreadClock *clock,
                                        TreadQuery *query, TreadView *view);

#endif
