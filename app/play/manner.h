/* How each kind of body is played and shown. */
#ifndef TREAD_APP_PLAY_MANNER_H
#define TREAD_APP_PLAY_MANNER_H

#include "play/batch.h"
#include "play/session.h"
#include "play/table.h"

typedef struct Manner {
    /* After its game has been opened. */
    void (*begin)(Session *session);

    /* Before each tick: cues what the person or the autopilot is doing. */
    void (*give_command)(Session *session);

    /* Once a frame: places the camera and the body, and says whether the body is in view. */
    TreadStatus (*place)(Session *session, const TreadMotion *motion, const TreadClock *clock);

    void (*model)(Batch *triangles, const Session *session);
    void (*outline)(Batch *lines, const Session *session);
    void (*mark)(Batch *flat_triangles, const Session *session); /* optional */

    /* Rows for the readings, and for the help. */
    void (*describe)(Table *table, const Session *session);
    void (*list_keys)(Table *table, const Session *session);
} Manner;

extern const Manner ON_FOOT, AT_THE_WHEEL;

static inline const Manner *manner_of(const Session *session) {
    return session->game.settings.body == BODY_CAR ? &AT_THE_WHEEL : &ON_FOOT;
}

/* What a camera keeps out of. */
static inline TreadFilter level_filter(void) {
    return (TreadFilter){TREAD_ALL_LAYERS, TREAD_NO_BODY, TREAD_KIND_SOLID};
}

#endif
