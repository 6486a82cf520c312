/* Checks on the bodies and characters that callers and scenes hand over, and how bodies move. */
#ifndef TREAD_COLLIDE_BODY_H
#define TREAD_COLLIDE_BODY_H

#include "base/pose.h"
#include "base/status.h"

#include <tread/scene.h>

#define SOLID_KINDS (TREAD_KIND_SOLID | TREAD_KIND_ONE_WAY | TREAD_KIND_LOOSE | TREAD_KIND_CAR)

/* Those that have a TreadRigid. They never crush. */
#define RIGID_KINDS (TREAD_KIND_LOOSE | TREAD_KIND_CAR)

TreadStatus tr_check_body(const TreadBody *body);

/* The same, for a body whose shape is a mesh. */
TreadStatus tr_check_mesh_body(const TreadBody *body);

TreadStatus tr_check_character(const TreadCharacter *character);

/* A character as a body, for casts. Its shape is a capsule. */
TreadBody tr_character_body(const TreadCharacter *character);

/* Where a body was with `rewind` of this tick still to come: 0 is now, and 1 is a tick ago. */
static inline TreadPose body_pose(const TreadBody *body, double rewind) {
    if (!body->has_moved || rewind == 0) {
        return body->pose;
    }
    return pose_lerp(body->pose, body->last_pose, rewind);
}

static inline bool filter_sees(const TreadFilter *filter, TreadBodyId id, uint32_t layers,
                               TreadKind kind) {
    return (layers & filter->mask) != 0 && (kind & filter->kinds) != 0 &&
           (id != filter->ignore || id == TREAD_NO_BODY);
}

#endif
