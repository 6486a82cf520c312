/* A level in a physics engine: its solids, its platforms and its loose props. */
#ifndef TREAD_APP_GAME_ENGINE_LEVEL_H
#define TREAD_APP_GAME_ENGINE_LEVEL_H

#include "physics.h"

#include <tread/level.h>

/* What a part is in the engine. */
typedef struct PartBody {
    TreadBodyId id;   /* TREAD_NO_BODY if it is not there */
    TreadVec3 centre; /* of a prop's mass, from the part's position */
} PartBody;

/* All zero is no engine. */
typedef struct EngineLevel {
    Physics *physics;
    const TreadLevel *level;
    PartBody *part_bodies; /* one for each part */
    struct Surfaces *surfaces;
} EngineLevel;

bool level_has_props(const TreadLevel *level);

/* Close them whether this succeeds or not. */
bool engine_level_open(EngineLevel *engine_level, TreadLevel *level, const char *engine,
                       double gravity, TreadError *error);
void engine_level_close(EngineLevel *engine_level);

/* Steps the engine through the tick that ends at `time`. */
TreadStatus engine_level_step(const EngineLevel *engine_level, double time, double dt);

bool is_simulated_prop(const EngineLevel *engine_level, const TreadPart *part);

/* What takes a loose prop's corners to the world, at a share of the way through the last tick. */
TreadPose prop_pose(const EngineLevel *engine_level, const TreadPart *part, double blend);

#endif
