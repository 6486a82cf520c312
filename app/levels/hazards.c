#include "levels/hazards.h"

#include <math.h>

/* Feet that are this far below the level, in m, have fallen out of it. */
#define FALL_OUT_DEPTH 30

bool has_fallen_out(const TreadLevel *level, TreadVec3 spawn, TreadVec3 feet) {
    return feet.y < fmin(tread_level_bounds(level).min.y, spawn.y) - FALL_OUT_DEPTH;
}

const TreadPart *entered_kill_volume(const TreadLevel *level, const TreadVolumes *volumes) {
    for (uint32_t i = 0; i < volumes->count; i++) {
        const TreadPart *part = tread_level_part_of(level, volumes->visits[i].body);
        if (part != NULL && part->role == TREAD_ROLE_KILL && volumes->visits[i].has_entered) {
            return part;
        }
    }
    return NULL;
}
