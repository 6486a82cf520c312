/* Draws a session: the shadows, the level, the sky and the overlays. */
#ifndef TREAD_APP_PLAY_RENDERER_H
#define TREAD_APP_PLAY_RENDERER_H

#include "play/gl/font.h"
#include "play/gl/shaders.h"
#include "play/gl/shadow_map.h"
#include "play/gl/window.h"
#include "play/session/session.h"

/* A renderer must start as all zero. */
typedef struct Renderer {
    Shaders shaders;
    Font font;
    ShadowMap shadow_map;
    TreadVec3 origin; /* The world position of OpenGL's origin: near the spawn, in whole metres. */
    VertexBatch static_parts, moving_parts, player, scratch;
} Renderer;

/* renderer_open and renderer_load print their failures. */
bool renderer_open(Renderer *renderer);
bool renderer_load(Renderer *renderer, const Game *game);
void renderer_close(Renderer *renderer);

void renderer_draw(Renderer *renderer, const Session *session, const Window *window);

#endif
