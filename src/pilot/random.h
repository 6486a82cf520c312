/* The autopilots' random numbers. */
#ifndef TREAD_PILOT_RANDOM_H
#define TREAD_PILOT_RANDOM_H

#include "base/vec.h"

/* Advances a linear congruential generator, and returns an angle from 0 to 2 pi. */
static inline double random_angle(uint32_t *seed) {
    *seed = *seed * 1664525U + 1013904223U;
    return (*seed >> 8U) * (2 * TREAD_PI / (1U << 24U));
}

#endif
