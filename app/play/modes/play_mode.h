/* How each kind of body is played and shown. */
#ifndef TREAD_APP_PLAY_MODES_PLAY_MODE_H
#define TREAD_APP_PLAY_MODES_PLAY_MODE_H

#include "play/gl/font.h"
#include "play/modes/hud_table.h"
#include "play/session/session.h"

typedef struct PlayMode {
    double near_plane; /* m; 0 for the usual */

    /* After its game has been opened. */
    void (*begin)(Session *session);

    /* Optional. Once a frame, after the look has turned and before the ticks, unless it is a
     * replay. */
    void (*update_tracking)(Session *session);

    /* Before each tick: cues what the person or the autopilot is doing. */
    void (*send_cues)(Session *session);

    /* Once a frame: places the camera and the body, and says whether the body is in view. */
    TreadStatus (*place_camera)(Session *session, const TreadMotion *motion,
                                const TreadClock *clock);

    void (*draw_player)(VertexBatch *triangles, const Session *session);
    void (*draw_debug_lines)(VertexBatch *lines, const Session *session);
    void (*draw_markers)(VertexBatch *unlit_triangles, const Session *session); /* optional */

    /* Optional: what lies over the picture and under the text. The sizes are in lines. */
    void (*draw_overlay)(const Canvas *canvas, double width, double height, const Session *session);

    /* Rows for the readings, and for the help. */
    void (*list_readings)(HudTable *table, const Session *session);
    void (*list_help)(HudTable *table, const Session *session);
} PlayMode;

extern const PlayMode CHARACTER_MODE, XR_MODE, CAR_MODE;

/* What a camera keeps out of. */
static inline TreadFilter camera_filter(void) {
    return (TreadFilter){TREAD_ALL_LAYERS, TREAD_NO_BODY, TREAD_KIND_SOLID};
}

#endif
