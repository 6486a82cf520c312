/* Finds where ground that the probes miss, such as a sharp crest, is under the chassis. */
#ifndef TREAD_CAR_BELLY_H
#define TREAD_CAR_BELLY_H

#include "car/probes.h"

#define BELLY_PROBE_COUNT 4

/* Fills in one probe for each quarter of the underside, at the highest ground under that quarter.
 * The probes have no shape. */
void tr_car_probe_belly(CarTick *tick, const ChassisPose *pose, Probe *probes);

#endif
