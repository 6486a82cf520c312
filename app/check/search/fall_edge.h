/* Finds the edge over which a fall left the level. After a long jump, the edge can be far from the
 * walker's last support. */
#ifndef TREAD_APP_CHECK_SEARCH_FALL_EDGE_H
#define TREAD_APP_CHECK_SEARCH_FALL_EDGE_H

#include "check/simulation/worker.h"

typedef struct FallEdge {
    TreadVec3 last_support; /* The position of the feet when the walker was last supported. */
    TreadVec3 point;        /* The last ground that the walker passed over. */
    double ceiling;         /* The height up to which the space above the edge is open, in m. */
    bool starts_at_edge;    /* The last support is at the edge, so no long jump was needed. */
} FallEdge;

/* Returns the edge of the fall that the worker has just played. */
FallEdge find_fall_edge(Worker *worker, const SimState *fallen);

/* Returns whether only open space with no ground under it lies between the last supports of two
 * falls, as it does between the sides of a chasm. */
bool edges_face_each_other(Worker *worker, const FallEdge *a, const FallEdge *b);

/* Returns whether some straight line from the edge to outside the level has no ground under it. The
 * edge of a hole has ground beyond it in every direction. */
bool edge_faces_outward(Worker *worker, const FallEdge *edge);

#endif
