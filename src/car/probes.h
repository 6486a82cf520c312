/* Feeling for the ground, with a ball at each bottom corner of the chassis and one in the middle.
 * The corner ones keep the chassis off ramps, and the middle one carries it over slots and up to
 * the very lip of a jump. */
#ifndef TREAD_CAR_PROBES_H
#define TREAD_CAR_PROBES_H

#include "car/tick.h"

#define PROBE_COUNT 5
#define MIDDLE_PROBE 0

typedef struct Probe {
    Vec3 place; /* of its centre, on the chassis */
    bool has_ground;
    double depth; /* m that it must rise to rest there; negative if it is above */
    Vec3 face;    /* the ground's normal; on a kerb's rim it is the top's */
    ShapeInfo shape;
} Probe;

/* Lowers a ball at its place, to contacts no more than `above` over its bottom or `below` under. */
void tr_car_probe(Tick *tick, const Stance *stance, double radius, double above, double below,
                  Probe *probe);

/* All five, each with a radius of the kerb height. */
void tr_car_feel(Tick *tick, const Stance *stance, double below, Probe *probes);

#endif
