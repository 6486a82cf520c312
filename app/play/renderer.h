/* Draws a session: shadows, the level, the sky, and what goes over them. */
#ifndef TREAD_APP_PLAY_RENDERER_H
#define TREAD_APP_PLAY_RENDERER_H

#include "play/font.h"
#include "play/session.h"
#include "play/shaders.h"
#include "play/window.h"

/* Start with all zero. */
typedef struct Renderer {
    Shaders shaders;
    Font font;
    GLuint shadow_map, shadow_framebuffer;
    TreadVec3 origin; /* of what OpenGL sees: whole metres, near the spawn */
    Batch level, platforms, player, scratch;
} Renderer;

/* Failures are printed. */
bool renderer_open(Renderer *renderer);
bool renderer_load(Renderer *renderer, const Game *game);
void renderer_close(Renderer *renderer);

void renderer_draw(Renderer *renderer, const Session *session, const Window *window);

#endif
