/* The heads-up display: readings, captions, key help and notices. */
#ifndef TREAD_APP_PLAY_HUD_H
#define TREAD_APP_PLAY_HUD_H

#include "play/gl/font.h"
#include "play/session/session.h"

/* `width` and `height` are the canvas's size, in lines of text. */
void draw_hud(const Canvas *canvas, double width, double height, const Session *session);

#endif
