/* Probes for the ground, by casting a sphere straight down at each bottom corner of the chassis and
 * at its middle. The corner probes keep the chassis off ramps. The middle probe carries the car
 * over slots, and up to the very edge of a jump. */
#ifndef TREAD_CAR_PROBES_H
#define TREAD_CAR_PROBES_H

#include "car/tick.h"

/* The middle probe comes first. The corners follow, in the order of TreadCarView's wheels. */
#define PROBE_COUNT 5
#define MIDDLE_PROBE 0

typedef struct Probe {
    Vec3 offset; /* The sphere's centre, in the chassis' axes, from the pose's position. */
    bool has_ground;
    double depth; /* Metres that the sphere must rise to lie on the ground; negative above it. */
    Vec3 face;    /* The ground's normal. On a kerb's edge, it is the normal of the kerb's top. */
    ShapeInfo shape; /* The shape that the ground belongs to. */
} Probe;

/* Casts one sphere down at `probe->offset`, and fills in the rest of the probe. It accepts ground
 * from `below` metres under the sphere's bottom to `above` metres over that bottom. */
void tr_car_probe(CarTick *tick, const ChassisPose *pose, double radius, double above, double below,
                  Probe *probe);

/* Casts all five probes, each with the kerb height as its radius. */
void tr_car_probe_all(CarTick *tick, const ChassisPose *pose, double below, Probe *probes);

/* No sweep of the chassis finds a one-way platform. Returns how far a fall to the pose `to` must be
 * cut short, in m, so that the probes still reach the top of any such platform that they cross. */
double tr_car_one_way_overshoot(CarTick *tick, const ChassisPose *to);

/* Returns whether a body has risen into any probe in this tick, by up to `max_rise` metres. */
bool tr_car_is_over_rising_body(CarTick *tick, const ChassisPose *pose, double max_rise);

/* Returns how far a pose must rise to bring every probe out of the ground, in m. */
double tr_car_deepest_probe(CarTick *tick, const ChassisPose *pose);

#endif
