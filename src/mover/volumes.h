/* Looking at the volumes that a capsule is in. */
#ifndef TREAD_MOVER_VOLUMES_H
#define TREAD_MOVER_VOLUMES_H

#include "collide/distance.h"
#include "mover/mover.h"

#include <tread/controller.h>

/* `shape` is in the capsule's frame: +Y is up, and the origin is at its feet. */
typedef void MeetVolume(void *user, const TreadBody *body, const ConvexProxy *shape);

/* Meets the volumes of some kinds that are within `reach` of the capsule, in the scene's order. */
TreadStatus tr_visit_volumes(const MoverContext *context, uint32_t kinds, double reach,
                             MeetVolume *meet, void *user);

/* From what the capsule can hold to a ladder: it is within reach at a distance of zero or less. */
Separation tr_ladder_gap(const TreadMoverTuning *capsule, const ConvexProxy *ladder);

/* Drops the visits that ended last time. The rest count as ended until they are noted again. */
void tr_age_visits(TreadVolumes *volumes);

/* Notes a volume that the body is inside, or has passed through. */
void tr_note_visit(TreadVolumes *volumes, const TreadBody *body, bool is_inside);

/* Whether a probe, which is a line from its first corner to its second, met a shape on its way. */
bool tr_was_passed(const ConvexProxy *shape, Triangle probe, Vec3 from);

static inline uint32_t volume_events(const TreadVolumes *volumes) {
    uint32_t events = 0;
    for (uint32_t i = 0; i < volumes->count; i++) {
        events |= volumes->visits[i].has_entered ? TREAD_EVENT_ENTER : 0U;
        events |= volumes->visits[i].has_left ? TREAD_EVENT_LEAVE : 0U;
    }
    return events;
}

#endif
