/* The built-in level for the car: a lap with two banked bends, a jump and a hairpin. */
#ifndef TREAD_APP_LEVELS_CIRCUIT_H
#define TREAD_APP_LEVELS_CIRCUIT_H

#include <tread/car.h>
#include <tread/level.h>

/* Builds the circuit at a scale that suits the car. */
bool circuit_create(const TreadCarTuning *car, TreadLevel **level, TreadError *error);

#endif
