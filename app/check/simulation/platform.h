/* Measures a moving platform: the space that it passes through, and the period of its animation. */
#ifndef TREAD_APP_CHECK_SIMULATION_PLATFORM_H
#define TREAD_APP_CHECK_SIMULATION_PLATFORM_H

#include <tread/level.h>

typedef struct Platform {
    const TreadPart *part;
    TreadBodyId body;      /* The id of the part's first body. */
    TreadBox swept_bounds; /* The bounds of all the space that the platform passes through. */
    double reach;          /* Distance from the part's position to its farthest corner, in m. */
    double period;         /* Approximate time after which the animation repeats, in s. */
} Platform;

Platform platform_of(const TreadLevel *level, const TreadPart *part);

/* Returns an upper bound on how far any point of the platform moves between two poses, in m. */
double platform_displacement(const Platform *platform, TreadPose a, TreadPose b);

/* Takes a point that is attached to a part at `time`, and returns the point's position at time
 * 0. */
TreadVec3 point_at_time_zero(const TreadLevel *level, const TreadPart *part, double time,
                             TreadVec3 point);

#endif
