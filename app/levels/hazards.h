/* The two ways in which a level makes a player or an opponent respawn. */
#ifndef TREAD_APP_LEVELS_HAZARDS_H
#define TREAD_APP_LEVELS_HAZARDS_H

#include <tread/level.h>

/* Returns whether the feet are far below both the level and the spawn. */
bool has_fallen_out(const TreadLevel *level, TreadVec3 spawn, TreadVec3 feet);

/* Returns the -kill volume that was entered in the last tick, or NULL. */
const TreadPart *entered_kill_volume(const TreadLevel *level, const TreadVolumes *volumes);

#endif
