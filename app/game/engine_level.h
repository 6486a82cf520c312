/* A level in a physics engine: its solids, its platforms and its loose props. */
#ifndef TREAD_APP_GAME_ENGINE_LEVEL_H
#define TREAD_APP_GAME_ENGINE_LEVEL_H

#include "physics.h"

#include <tread/level.h>

/* What a part is in the engine. */
typedef struct Placed {
    TreadBodyId id;   /* TREAD_NO_BODY if it is not there */
    TreadVec3 centre; /* of a prop's mass, from the part's position */
} Placed;

/* All zero is no engine. */
typedef struct Props {
    Physics *physics;
    const TreadLevel *level;
    Placed *placed; /* one for each part */
    struct Surfaces *surfaces;
} Props;

bool level_has_props(const TreadLevel *level);

/* Close them whether this succeeds or not. */
bool props_open(Props *props, TreadLevel *level, const char *engine, double gravity,
                TreadError *error);
void props_close(Props *props);

/* Steps the engine through the tick that ends at `time`. */
TreadStatus props_step(const Props *props, double time, double dt);

bool props_move_part(const Props *props, const TreadPart *part);

/* What takes a loose prop's corners to the world, at a share of the way through the last tick. */
TreadPose props_pose(const Props *props, const TreadPart *part, double blend);

#endif
