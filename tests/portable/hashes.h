/* Running hashes of everything that a replay has computed. */
#ifndef TREAD_TESTS_HASHES_H
#define TREAD_TESTS_HASHES_H

#include "replayer.h"

/* Initialise this struct with zeros. */
typedef struct Hashes {
    uint64_t walker, car, hover, xr, view;

    /* The cameras' and the XR view's state from one frame to the next. */
    TreadCamera first_person, orbit, chase;
    TreadFollowCamera follow;
    TreadFigure figure;
    TreadXrView headset;
} Hashes;

/* Call this after each frame is played. It also computes and hashes the frame's views. */
void hashes_add(Hashes *hashes, const Replayer *replayer, const Frame *frame);

#endif
