/* Loads a level into a physics engine, as static solids, kinematic platforms and dynamic props. */
#ifndef TREAD_APP_GAME_ENGINE_LEVEL_H
#define TREAD_APP_GAME_ENGINE_LEVEL_H

#include "physics.h"

#include <tread/level.h>

/* A part's triangles may be plain, ice or rough. */
#define MAX_PART_BODIES 3

/* The engine's bodies for one part of the level: one for each surface that its triangles have. */
typedef struct PartBody {
    TreadBodyId ids[MAX_PART_BODIES];
    size_t count;     /* The number of bodies, which is 0 if the part is not in the engine. */
    TreadVec3 centre; /* A prop's centre of mass, relative to the part's position, in m. */
} PartBody;

/* An EngineLevel that is all zero means that the game uses no engine. */
typedef struct EngineLevel {
    Physics *physics;
    const TreadLevel *level;
    PartBody *part_bodies; /* An element for each part of the level. */
    struct Surfaces *surfaces;
    TreadWorld *
        animation; /* The solid parts again, whose bodies tell a platform's moves from its jumps. */
} EngineLevel;

bool level_has_props(const TreadLevel *level);

/* Call engine_level_close afterwards, whether this succeeds or not. */
bool engine_level_open(EngineLevel *engine_level, TreadLevel *level, const char *engine,
                       double gravity, TreadError *error);
void engine_level_close(EngineLevel *engine_level);

/* Teleports the moving platforms to where they are at a time, in s. */
TreadStatus engine_level_set_time(const EngineLevel *engine_level, double time);

/* Makes the engine's next step, of `dt` seconds, take the moving platforms from one time to
 * another. */
bool engine_level_animate(const EngineLevel *engine_level, double from, double to, double dt,
                          TreadError *error);

/* Returns the part that one of the engine's bodies was made from, or NULL. */
const TreadPart *engine_level_part_of(const EngineLevel *engine_level, TreadBodyId id);

bool is_simulated_prop(const EngineLevel *engine_level, const TreadPart *part);

/* Returns the pose that takes a prop's corners to world space, at the fraction `blend` of the last
 * tick. */
TreadPose prop_pose(const EngineLevel *engine_level, const TreadPart *part, double blend);

#endif
