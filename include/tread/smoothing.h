/* Visual smoothing for multiplayer: hiding the errors of client-side prediction, and interpolating
 * remote players. Both produce a TreadMotion to show in one frame, for a camera or for
 * tread_motion_pose. Neither changes a controller's state. */
#ifndef TREAD_SMOOTHING_H
#define TREAD_SMOOTHING_H

#include "view.h"

/* Hides the visible jump when a rollback (server reconciliation) moves a predicted controller.
 * Start from tread_default_correction. */
typedef struct TreadCorrection {
    double rate;    /* Exponential rate at which the error fades, in 1/s: 10 halves it in 0.07 s. */
    double largest; /* Largest error to hide, in m. A larger error shows as a teleport. */

    /* The remaining members are read only. */
    TreadVec3 offset; /* Displacement from the true position to the shown position, in m. */
    TreadCorrectionMemory memory;
} TreadCorrection;

/* Returns a correction with a `rate` of 10 and a `largest` of 3 m, which is hiding nothing yet. */
TREAD_API TreadCorrection tread_default_correction(void);

/* Starts hiding a prediction error. Call it after rolling back and replaying, with the controller's
 * motion from before the rollback as `predicted`, and its motion now as `corrected`. */
TREAD_API TreadStatus tread_correction_add(TreadCorrection *correction,
                                           const TreadMotion *predicted,
                                           const TreadMotion *corrected, const TreadClock *clock);

/* Fades the hidden error, and sets `shown` to the motion to draw in place of `motion`. Call it once
 * a frame, after the frame's ticks. */
TREAD_API TreadStatus tread_correction_view(TreadCorrection *correction, const TreadMotion *motion,
                                            const TreadClock *clock, TreadMotion *shown);

/* Snapshot interpolation for one remote player, who is shown a little in the past. It never
 * extrapolates: if the snapshots stop coming, the player stops. Start from tread_default_remote. */
typedef struct TreadRemote {
    double delay; /* Interpolation delay behind the newest snapshot, 0 to 10, in s. Let it span two
                   * or three snapshots. */

    /* The remaining members are read only. */
    double tick; /* The sender's tick, with its fraction, that was last shown. Draw a moving
                  * platform under the player as it was at this tick. */
    TreadRemoteMemory memory;
} TreadRemote;

/* Returns a remote player with no snapshots, and a delay of 0.1 s. */
TREAD_API TreadRemote tread_default_remote(void);

/* Adds a snapshot: the player's motion after the sender's tick number `tick`. The sender's ticks
 * must be as long as the local clock's. Snapshots may arrive in any order, twice or not at all. */
TREAD_API TreadStatus tread_remote_add(TreadRemote *remote, uint32_t tick,
                                       const TreadMotion *motion);

/* Advances the playback, and sets `shown` to the motion to draw. Call it once a frame. Gives
 * TREAD_BAD_VALUE until the first snapshot has been added. */
TREAD_API TreadStatus tread_remote_view(TreadRemote *remote, const TreadClock *clock,
                                        TreadMotion *shown);

#endif
