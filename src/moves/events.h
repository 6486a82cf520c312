/* Derives a tick's events from the mover's state before and after it. */
#ifndef TREAD_MOVES_EVENTS_H
#define TREAD_MOVES_EVENTS_H

#include "mover/volumes.h"

#include <tread/controller.h>
#include <tread/mover.h>

static inline uint32_t mover_events(const TreadMover *mover, const TreadMover *before) {
    uint32_t events = mover->has_stepped ? TREAD_EVENT_STEP : 0U;
    events |= mover->obstacle.touching && !before->obstacle.touching ? TREAD_EVENT_HIT : 0U;
    events |= mover->is_crushed ? TREAD_EVENT_CRUSH : 0U;
    return events | volume_events(&mover->volumes);
}

#endif
