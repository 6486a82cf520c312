/* A damped spring, integrated implicitly so that it is stable at any tick rate. */
#ifndef TREAD_BASE_SPRING_H
#define TREAD_BASE_SPRING_H

#include "base/vec.h"

/* The spring's acceleration is stiffness * error - damping * velocity, where the error is the
 * offset to the target. */
typedef struct Spring {
    double stiffness, damping;
} Spring;

/* A damping ratio of 1 is critical damping: the lowest that never overshoots. */
static inline Spring spring_of(double hertz, double damping_ratio, double dt) {
    const double rate = 2 * TREAD_PI * hertz;
    const double damping = 2 * damping_ratio * rate + rate * rate * dt;
    const double softening = 1 / (1 + damping * dt);
    return (Spring){rate * rate * softening, damping * softening};
}

static inline Vec3 spring_acceleration(Spring spring, Vec3 error, Vec3 velocity) {
    return vec_sub(vec_scale(error, spring.stiffness), vec_scale(velocity, spring.damping));
}

#endif
