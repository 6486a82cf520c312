/* Running hashes of all that a theatre has computed. */
#ifndef TREAD_TESTS_HASHES_H
#define TREAD_TESTS_HASHES_H

#include "replayer.h"

/* Start with all zero. */
typedef struct Hashes {
    uint64_t walker, car, hover, xr, view;

    /* What the views remember. */
    TreadCamera first_person, orbit, chase;
    TreadXrView headset;
} Hashes;

/* Call after each frame is played. It also takes that frame's views. */
void hashes_add(Hashes *hashes, const Replayer *replayer, const Frame *frame);

#endif
