/* Draws a session: shadows, the level, the sky, and what goes over them. */
#ifndef TREAD_APP_PLAY_RENDERER_H
#define TREAD_APP_PLAY_RENDERER_H

#include "play/gl/font.h"
#include "play/gl/shaders.h"
#include "play/gl/window.h"
#include "play/session/session.h"

/* Start with all zero. */
typedef struct Renderer {
    Shaders shaders;
    Font font;
    GLuint shadow_map, shadow_framebuffer;
    TreadVec3 origin; /* of what OpenGL sees: whole metres, near the spawn */
    VertexBatch static_parts, moving_parts, player, scratch;
} Renderer;

/* Failures are printed. */
bool renderer_open(Renderer *renderer);
bool renderer_load(Renderer *renderer, const Game *game);
void renderer_close(Renderer *renderer);

void renderer_draw(Renderer *renderer, const Session *session, const Window *window);

#endif
