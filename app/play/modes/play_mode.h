/* A play mode says how one kind of controller is steered, followed by the camera and drawn. */
#ifndef TREAD_APP_PLAY_MODES_PLAY_MODE_H
#define TREAD_APP_PLAY_MODES_PLAY_MODE_H

#include "play/gl/font.h"
#include "play/modes/hud_table.h"
#include "play/session/session.h"

typedef struct PlayMode {
    double near_plane; /* Distance to the camera's near plane in m, or 0 for the default. */

    /* Resets the mode's state after a game has been opened. */
    void (*begin)(Session *session);

    /* Optional. Runs once a frame, after the look has turned and before the ticks, except in a
     * replay. */
    void (*update_tracking)(Session *session);

    /* Runs before each tick, and sends the user's or the autopilot's input to the game as cues. */
    void (*send_cues)(Session *session);

    /* Runs once a frame. It places the camera and the drawn player, and sets `shows_player`. */
    TreadStatus (*place_camera)(Session *session, const TreadMotion *motion,
                                const TreadClock *clock);

    void (*draw_player)(VertexBatch *triangles, const Session *session);
    /* Optional. Adds lit shapes that show in first person too. */
    void (*draw_others)(VertexBatch *triangles, const Session *session);
    void (*draw_debug_lines)(VertexBatch *lines, const Session *session);
    /* Optional. Adds unlit marks in the level, such as skids or the teleport arc. */
    void (*draw_markers)(VertexBatch *unlit_triangles, const Session *session);

    /* Optional. Draws over the scene and under the HUD. The sizes are in lines of text. */
    void (*draw_overlay)(const Canvas *canvas, double width, double height, const Session *session);

    /* These add the mode's rows to the HUD's readings and to its key help. The help starts with
     * the three rows that matter most. */
    void (*list_readings)(HudTable *table, const Session *session);
    void (*list_help)(HudTable *table, const Session *session);
} PlayMode;

extern const PlayMode CHARACTER_MODE, XR_MODE, CAR_MODE;

/* Returns the filter for the bodies that a camera must stay out of. */
static inline TreadFilter camera_filter(void) {
    return (TreadFilter){TREAD_ALL_LAYERS, TREAD_NO_BODY, TREAD_KIND_SOLID};
}

#endif
