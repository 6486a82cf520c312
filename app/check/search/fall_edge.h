/* Where a fall left the level. A long jump's last footing may be far from there. */
#ifndef TREAD_APP_CHECK_SEARCH_FALL_EDGE_H
#define TREAD_APP_CHECK_SEARCH_FALL_EDGE_H

#include "check/simulation/worker.h"

typedef struct FallEdge {
    TreadVec3 last_support; /* the last point that bore the walker */
    TreadVec3 point;        /* the last ground that it had beneath it */
    double ceiling;         /* the height up to which the rim is open */
    bool starts_at_edge;    /* the footing is at the rim */
} FallEdge;

/* Of the fall that the scout has just played. */
FallEdge find_fall_edge(Worker *worker, const SimState *fallen);

/* Whether only open space with nothing under it lies between two direct brinks, as between the
 * sides of a chasm. */
bool edges_face_each_other(Worker *worker, const FallEdge *a, const FallEdge *b);

/* Whether nothing lies under some straight line from a brink to beyond the level, as it would
 * beyond a hole. */
bool edge_faces_outward(Worker *worker, const FallEdge *edge);

#endif
