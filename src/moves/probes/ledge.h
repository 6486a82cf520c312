/* The ledge probe. Seen from above and outside, the nearest point of a ledge is on its edge, so one
 * search for nearest points finds straight edges, curves and corners alike. Vectors are in the
 * mover's axes, and positions are relative to its feet. */
#ifndef TREAD_MOVES_PROBES_LEDGE_H
#define TREAD_MOVES_PROBES_LEDGE_H

#include "mover/context.h"

/* Where to look for a ledge. */
typedef struct LedgeSearch {
    Vec3 direction;                   /* A horizontal unit vector. */
    double lowest, highest, farthest; /* In m from the feet. */
} LedgeSearch;

typedef struct Ledge {
    bool found;
    Vec3 point;  /* The nearest point of the edge. */
    Vec3 toward; /* The horizontal unit direction to the edge, at a right angle to it. */
    double rise; /* How far the ledge's body has risen in this tick, in m. */
    TreadBodyId body;
    uint32_t surface;
    bool is_dynamic; /* The ledge is on a dynamic body or a car. */
} Ledge;

/* Finds the lowest edge that a hand could get to: that of a walkable top, a fence or a rail. */
TreadStatus tr_probe_ledge(const MoverContext *context, LedgeSearch search, Ledge *ledge);

#endif
