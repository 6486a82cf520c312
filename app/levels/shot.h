/* How the camera shows a stretch of a built-in level's route while the autopilot runs it. */
#ifndef TREAD_APP_LEVELS_SHOT_H
#define TREAD_APP_LEVELS_SHOT_H

#include <stdint.h>

typedef struct Shot {
    uint32_t first_leg; /* The shot starts when the pilot heads for the waypoint of this index. */
    const char *caption;
    double yaw_degrees, pitch_degrees; /* The camera's look, in the world. */
    double zoom;                       /* Multiplies the camera's distance. */
} Shot;

#endif
