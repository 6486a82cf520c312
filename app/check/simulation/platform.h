/* Where an animated part goes, and how long it takes to come round. */
#ifndef TREAD_APP_CHECK_SIMULATION_PLATFORM_H
#define TREAD_APP_CHECK_SIMULATION_PLATFORM_H

#include <tread/level.h>

typedef struct Platform {
    const TreadPart *part;
    TreadBodyId body;      /* of its first piece */
    TreadBox swept_bounds; /* all that it passes through */
    double reach;          /* m, from its position to its farthest corner */
    double period;         /* s, roughly */
} Platform;

Platform platform_of(const TreadLevel *level, const TreadPart *part);

/* The most, in metres, that any point of it differs between two poses. */
double platform_displacement(const Platform *platform, TreadPose a, TreadPose b);

/* Where a point that moves with a part at some time would be at time 0. */
TreadVec3 point_at_time_zero(const TreadLevel *level, const TreadPart *part, double time,
                             TreadVec3 point);

#endif
