/* Drawing a game that is played over a network. Both of these turn motions into the motion to show
 * in one frame, for a camera or for tread_motion_pose. Neither touches a state. */
#ifndef TREAD_SMOOTHING_H
#define TREAD_SMOOTHING_H

#include "view.h"

/* Hides the jump when a rollback moves a predicted body. Start from tread_default_correction. */
typedef struct TreadCorrection {
    double rate;    /* 1/s at which what is hidden fades: 10 takes half of it in 0.07 s */
    double largest; /* m. More than this is not hidden, and shows as a teleport */

    /* Read only. */
    TreadVec3 offset; /* m from where the body is to where it is shown */
    TreadCorrectionMemory memory;
} TreadCorrection;

/* With a rate of 10, and a largest of 3 m. */
TREAD_API TreadCorrection tread_default_correction(void);

/* Call after a replay, with the motion as it was before the rollback and as it is now. */
TREAD_API TreadStatus tread_correction_add(TreadCorrection *correction,
                                           const TreadMotion *predicted,
                                           const TreadMotion *corrected, const TreadClock *clock);

/* Call once a frame, after its ticks. */
TREAD_API TreadStatus tread_correction_view(TreadCorrection *correction, const TreadMotion *motion,
                                            const TreadClock *clock, TreadMotion *shown);

/* Shows another player a little in the past, between the motions that have arrived. It never
 * guesses: if they stop coming, the player stops. Start from tread_default_remote. */
typedef struct TreadRemote {
    double delay; /* s behind the newest motion, up to 10. Let it span two or three of them */

    /* Read only. */
    double tick; /* the sender's, that was last shown. Draw what the player stands on as of then */
    TreadRemoteMemory memory;
} TreadRemote;

/* With a delay of 0.1 s. */
TREAD_API TreadRemote tread_default_remote(void);

/* Takes the motion as it was after one of the sender's ticks, which are as long as the clock's.
 * They may come in any order, twice or not at all. */
TREAD_API TreadStatus tread_remote_add(TreadRemote *remote, uint32_t tick,
                                       const TreadMotion *motion);

/* Call once a frame, from the first motion on. */
TREAD_API TreadStatus tread_remote_view(TreadRemote *remote, const TreadClock *clock,
                                        TreadMotion *shown);

#endif
