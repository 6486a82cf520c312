/* Validation of the bodies and characters that callers and scenes pass in, and helpers for
 * bodies. */
#ifndef TREAD_COLLIDE_BODY_H
#define TREAD_COLLIDE_BODY_H

#include "base/pose.h"
#include "base/status.h"

#include <tread/scene.h>

#define SOLID_KINDS (TREAD_KIND_SOLID | TREAD_KIND_ONE_WAY | TREAD_KIND_LOOSE | TREAD_KIND_CAR)

/* The kinds of body that have a TreadRigid. Such bodies never crush. */
#define RIGID_KINDS (TREAD_KIND_LOOSE | TREAD_KIND_CAR)

TreadStatus tr_check_body(const TreadBody *body);

/* Checks a body whose shape is a mesh, which must not be a volume. */
TreadStatus tr_check_mesh_body(const TreadBody *body);

TreadStatus tr_check_character(const TreadCharacter *character);

/* Returns the body that casts see for a character. Its pose is that of the capsule's centre. */
TreadBody tr_character_body(const TreadCharacter *character);

/* Returns a body's pose at an earlier time in this tick: a `rewind` of 0 is now, and 1 is a tick
 * ago. */
static inline TreadPose body_pose(const TreadBody *body, double rewind) {
    if (!body->has_moved || rewind == 0) {
        return body->pose;
    }
    return pose_lerp(body->pose, body->last_pose, rewind);
}

/* The own id rule: a controller's filter ignores its own id, but only its own body is meant, which
 * has the kind `own_kind`. Returns the filter for a search for some kinds of body. A search that
 * cannot find the controller's own body ignores nothing, so a part of the level that has the same
 * id stays solid. */
static inline TreadFilter own_filter(const TreadFilter *filter, TreadBodyId own_id,
                                     TreadKind own_kind, uint32_t kinds) {
    const bool is_moot = filter->ignore == own_id && (kinds & own_kind) == 0;
    return (TreadFilter){filter->mask, is_moot ? TREAD_NO_BODY : filter->ignore, kinds};
}

static inline bool filter_sees(const TreadFilter *filter, TreadBodyId id, uint32_t layers,
                               TreadKind kind) {
    return (layers & filter->mask) != 0 && (kind & filter->kinds) != 0 &&
           (id != filter->ignore || id == TREAD_NO_BODY);
}

#endif
