/* Finds the volumes that a capsule is in: sensors (triggers), water, ladders and gravity volumes.
 */
#ifndef TREAD_MOVER_VOLUMES_H
#define TREAD_MOVER_VOLUMES_H

#include "collide/distance.h"
#include "mover/context.h"

#include <tread/controller.h>

/* Does the work of tread_mover_sense, for a caller that has checked its input. */
TreadStatus tr_mover_sense(const MoverContext *context, TreadVec3 from);

/* `shape` is in local coordinates: +Y is up, and the origin is at the capsule's feet. */
typedef void VolumeCallback(void *user, const TreadBody *body, const ConvexProxy *shape);

/* Calls back for each volume of some kinds that may be within `reach` of the capsule, in the
 * scene's order. */
TreadStatus tr_visit_volumes(const MoverContext *context, uint32_t kinds, double reach,
                             VolumeCallback *callback, void *user);

/* Returns the gap between a ladder and the capsule's reach. The ladder can be held if the distance
 * is zero or less. */
Separation tr_ladder_gap(const TreadMoverTuning *capsule, const ConvexProxy *ladder);

/* Starts a tick's update of the list. It removes the volumes that were left in the last tick, and
 * marks the others as left until tr_record_volume finds them again. */
void tr_begin_volume_update(TreadVolumes *volumes);

/* Returns false if recording a volume could change nothing, so that its test can be skipped. That
 * is so once the list has overflowed, for an unlisted volume of a kind that is already known. */
bool tr_volume_matters(TreadVolumes *volumes, const TreadBody *body);

/* Records a volume that the body is inside, or that it passed right through in this tick. */
void tr_record_volume(TreadVolumes *volumes, const TreadBody *body, bool is_inside);

static inline uint32_t volume_events(const TreadVolumes *volumes) {
    uint32_t events = 0;
    for (uint32_t i = 0; i < volumes->count; i++) {
        events |= volumes->visits[i].has_entered ? TREAD_EVENT_ENTER : 0U;
        events |= volumes->visits[i].has_left ? TREAD_EVENT_LEAVE : 0U;
    }
    return events;
}

#endif
