/* Where a fall left the level. A long jump's last footing may be far from there. */
#ifndef TREAD_APP_CHECK_SEARCH_FALL_EDGE_H
#define TREAD_APP_CHECK_SEARCH_FALL_EDGE_H

#include "check/simulation/worker.h"

typedef struct Brink {
    TreadVec3 footing; /* the last point that bore the walker */
    TreadVec3 rim;     /* the last ground that it had beneath it */
    double ceiling;    /* the height up to which the rim is open */
    bool is_direct;    /* the footing is at the rim */
} Brink;

/* Of the fall that the scout has just played. */
Brink brink_of(Scout *scout, const State *fallen);

/* Whether only open space with nothing under it lies between two direct brinks, as between the
 * sides of a chasm. */
bool brinks_face(Scout *scout, const Brink *a, const Brink *b);

/* Whether nothing lies under some straight line from a brink to beyond the level, as it would
 * beyond a hole. */
bool brink_faces_out(Scout *scout, const Brink *brink);

#endif
