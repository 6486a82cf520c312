/* What a pilot remembers from tick to tick. Nothing here is API, and any release may change it. */
#ifndef TREAD_PRIVATE_PILOT_H
#define TREAD_PRIVATE_PILOT_H

#include "../base.h"

typedef struct TreadPilotMemory {
    bool has_started;   /* False until the autopilot has a line to follow. */
    TreadVec3 from, to; /* The ends of the line that the autopilot follows, in world space. */
    double nearest;     /* The shortest distance that has been left to `to`, in m. */
    double stalled;     /* Seconds since the character last came nearer to `to`. */
    bool is_on_path;    /* The route is a path from a navigation mesh, or a target. */
    bool must_join;     /* The path is new, and the character's place on it is yet to be found. */
    double leap_left;   /* Seconds for which a jump on a path may still last. */
    bool has_gone_back; /* The character has gone back to a corner since it last tried a jump. */
} TreadPilotMemory;

#endif
