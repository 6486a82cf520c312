/* How each kind of body is played and shown. */
#ifndef TREAD_APP_PLAY_MODES_PLAY_MODE_H
#define TREAD_APP_PLAY_MODES_PLAY_MODE_H

#include "play/gl/font.h"
#include "play/modes/hud_table.h"
#include "play/session/session.h"

typedef struct Manner {
    double near_plane; /* m; 0 for the usual */

    /* After its game has been opened. */
    void (*begin)(Session *session);

    /* Optional. Once a frame, after the look has turned and before the ticks, unless it is a
     * replay. */
    void (*track)(Session *session);

    /* Before each tick: cues what the person or the autopilot is doing. */
    void (*give_command)(Session *session);

    /* Once a frame: places the camera and the body, and says whether the body is in view. */
    TreadStatus (*place)(Session *session, const TreadMotion *motion, const TreadClock *clock);

    void (*model)(Batch *triangles, const Session *session);
    void (*outline)(Batch *lines, const Session *session);
    void (*mark)(Batch *flat_triangles, const Session *session); /* optional */

    /* Optional: what lies over the picture and under the text. The sizes are in lines. */
    void (*veil)(const Page *page, double width, double height, const Session *session);

    /* Rows for the readings, and for the help. */
    void (*describe)(Table *table, const Session *session);
    void (*list_keys)(Table *table, const Session *session);
} Manner;

extern const Manner ON_FOOT, IN_A_HEADSET, AT_THE_WHEEL;

/* What a camera keeps out of. */
static inline TreadFilter level_filter(void) {
    return (TreadFilter){TREAD_ALL_LAYERS, TREAD_NO_BODY, TREAD_KIND_SOLID};
}

#endif
